#pragma once

#include <string>
#include <string_view>

namespace tacit::readers {

class Source;

/// The contents of a UTF-8 file, composed, without a byte-order mark and with `\n` ending each
/// line. `-` is the standard input. Throws logic::InputError.
[[nodiscard]] std::string read_text(const std::string& path);
[[nodiscard]] std::string read_text(Source& source);

/// In Unicode's normal form C, so that an accented letter has one spelling.
[[nodiscard]] std::string composed(std::string text);

/// What is left of `text` without case, width and invisible characters.
[[nodiscard]] std::string folded(std::string_view text);

/// Throws logic::InputError at the first line of `text` that is not UTF-8.
void require_utf8(const std::string& text, const std::string& file);

}  // namespace tacit::readers
