#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace irlog {

/// The pieces between separators, empty ones too.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
/// Without their endings, which may be LF or CRLF.
[[nodiscard]] std::vector<std::string_view> lines_of(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// Trimmed, with one space for each run of white space.
[[nodiscard]] std::string squeezed(std::string_view text);
[[nodiscard]] std::string_view base_name(std::string_view path);
[[nodiscard]] inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
[[nodiscard]] bool is_word_character(char c);
/// Whether `expression` uses the variable `name`.
[[nodiscard]] bool mentions(std::string_view expression, std::string_view name);
[[nodiscard]] std::size_t printable_beyond_ascii(std::string_view text);
/// The length of the character that `text` begins with, or 0 for a control character or bad UTF-8.
[[nodiscard]] inline std::size_t printable_length(std::string_view text) {
  const auto c = static_cast<unsigned char>(text.front());
  return c >= 0x80 ? printable_beyond_ascii(text) : c >= ' ' && c != 0x7f ? 1 : 0;
}
/// Nothing unless all of `text` is a decimal number that fits.
[[nodiscard]] std::optional<std::uint32_t> parse_count(std::string_view text);
/// `12,345`
[[nodiscard]] std::string with_commas(std::uint64_t count);
/// `1 commit`, `1,200 commits`
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);
/// One word of a POSIX shell command, quoted only if it has to be.
[[nodiscard]] std::string shell_word(std::string_view text);
[[nodiscard]] std::string shell_command(const std::vector<std::string>& words);

}  // namespace irlog
