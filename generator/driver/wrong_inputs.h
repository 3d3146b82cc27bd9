#pragma once

#include <filesystem>
#include <string_view>

namespace dbgviz {

/// Throws an InputError for a file whose first bytes show that it is no text, before the whole of it is read.
void refuse_binary(const std::filesystem::path& file, std::string_view start);

/// These explain a failure, by throwing an InputError that says what the file is. They go by its looks, so they must
/// not be asked of a run that may still succeed.
void refuse_if_not_cpp(const std::filesystem::path& file);
void refuse_if_of_another_generator(const std::filesystem::path& file);

}  // namespace dbgviz
