#include "driver/init_files.h"

#include <optional>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace dbgviz {
namespace fs = std::filesystem;
namespace {

/// Without its line ending.
std::optional<std::string_view> find_line(std::string_view contents, const InitLine& line) {
  for (const std::string_view whole : split(contents, '\n')) {
    const std::string_view text = trim(whole);
    if (text.starts_with(line.command) && text.ends_with(line.mark)) return text;
  }
  return std::nullopt;
}

}  // namespace

std::string with_line(std::string_view contents, const InitLine& line) {
  std::string result(contents);
  if (const auto old = find_line(contents, line)) {
    return result.replace(old->data() - contents.data(), old->size(), line.text);
  }
  // It goes last, since a debugger abandons an init file at the first command that fails.
  const std::string ending = contains(contents, "\r\n") ? "\r\n" : "\n";
  return contents.empty() || contents.ends_with('\n') ? result + line.text + ending : result + ending + line.text;
}

std::string without_line(std::string_view contents, const InitLine& line) {
  const auto old = find_line(contents, line);
  if (!old) return std::string(contents);
  const std::size_t at = old->data() - contents.data();
  std::string_view head = contents.substr(0, contents.rfind('\n', at) + 1);
  const std::size_t end = contents.find('\n', at);
  if (end != std::string_view::npos) {
    return without_line(std::string(head) + std::string(contents.substr(end + 1)), line);
  }
  if (!head.empty()) head.remove_suffix(head.ends_with("\r\n") ? 2 : 1);
  return std::string(head);
}

void require_writable(const fs::path& file) {
  if (!fs::exists(file) || (fs::status(file).permissions() & fs::perms::owner_write) != fs::perms::none) return;
  throw InputError({file.string()}, "this file is read-only",
                   "make it writable; or, with a clone of dbgviz, have it load the files in generated/universal");
}

void rewrite(const fs::path& file, const std::string& contents) {
  const fs::path real = fs::weakly_canonical(fs::is_symlink(file) ? file.parent_path() / fs::read_symlink(file) : file);
  const fs::file_status status = fs::status(real);
  require_writable(file);
  const ScratchDirectory staging(real.parent_path());
  const fs::path staged = staging.path() / real.filename();
  write_file(staged, "");
  if (fs::exists(status)) fs::permissions(staged, status.permissions());
  write_file(staged, contents);
  fs::rename(staged, real);
}

}  // namespace dbgviz
