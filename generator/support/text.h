#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dbgviz {

bool is_identifier_char(char character);
bool contains(std::string_view text, std::string_view part);
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The text after the first `marker`; empty when there is none.
std::string_view after(std::string_view text, std::string_view marker);
/// The text before the first `marker`; all of it when there is none.
std::string_view before(std::string_view text, std::string_view marker);
/// Of a program's output, in which any warnings come before the answer.
std::string_view last_line(std::string_view text);
std::string_view leading_identifier(std::string_view text);
/// The decimal or 0x number that `text` starts with.
std::optional<std::uint64_t> leading_number(std::string_view text);

/// "; did you mean 'x'?" for the candidate nearest to `name`, or nothing when none is near.
std::string suggestion(std::string_view name, const std::vector<std::string>& candidates);
/// Escapes control characters other than newline, so that a terminal cannot act on them.
std::string printable(std::string_view text);
/// Sixteen hexadecimal digits that identify `text`. Not cryptographic.
std::string digest(std::string_view text);

}  // namespace dbgviz
