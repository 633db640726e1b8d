#include "request/spelling.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "request/pattern.hpp"

namespace tacit::policy {
namespace {

std::string percent_decoded(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = text[at];
        if (byte == '%' && at + 2 < text.size() && fills(Hole::hex, text.substr(at + 1, 2))) {
            std::from_chars(&text[at + 1], &text[at + 1] + 2, byte, 16);
            at += 2;
        }
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

/// Each character is taken apart and folded by itself, as Rego and JavaScript can do alike.
std::string folded_case(std::string bytes) {
    if (std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; })) {
        for (char& c : bytes) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        return bytes;
    }
    const auto mapped = [](std::string_view text, auto change) {
        std::string result;
        for (utf8proc_int32_t code = 0; !text.empty();) {
            const auto length = utf8proc_iterate(
                reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
            text.remove_prefix(std::max<std::ptrdiff_t>(length, 1));
            if (length < 0 || code == 0xFFFD || utf8proc_category(code) == UTF8PROC_CATEGORY_CF)
                continue;
            std::array<utf8proc_uint8_t, 4> encoded{};
            result.append(encoded.data(),
                          encoded.data() + utf8proc_encode_char(change(code), encoded.data()));
        }
        return result;
    };
    const std::string visible = mapped(bytes, [](utf8proc_int32_t code) {
        return code == 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ? ' ' : code;
    });
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> apart(
        utf8proc_NFD(reinterpret_cast<const utf8proc_uint8_t*>(visible.c_str())), std::free);
    if (!apart) throw std::bad_alloc();
    return mapped(reinterpret_cast<const char*>(apart.get()),
                  [](utf8proc_int32_t code) { return utf8proc_tolower(utf8proc_toupper(code)); });
}

std::string loose_segment(std::string_view segment) {
    segment = segment.substr(0, segment.find_last_not_of(" .\t\n\r") + 1);
    const std::string_view digits = segment.substr(segment.starts_with('+') ? 1 : 0);
    if (segment.size() > 32 || digits.find_first_not_of("0123456789.e+-") != digits.npos ||
        segment.starts_with("+-")) {
        return std::string(segment);
    }
    if (!segment.starts_with('0') && fills(Hole::number, segment)) return std::string(segment);
    double number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error != std::errc() || end != digits.end() || std::abs(number) >= 1e15) {
        return std::string(segment);
    }
    std::string plain = fmt::format("{:.9f}", number);
    plain.resize(plain.find_last_not_of('0') + 1);
    if (plain.ends_with('.')) plain.pop_back();
    return plain == "-0" ? "0" : plain;
}

}  // namespace

bool is_wayward_path(std::string_view name) {
    const std::size_t slash = name.find('/');
    if (slash == name.npos) return false;
    if (const std::size_t colon = name.find(':'); colon < slash) {
        if (!name.substr(colon).starts_with("://")) return false;  // As an ARN.
        name.remove_prefix(std::min(name.find('/', colon + 3), name.size()));
    }
    const auto has = [&](std::string_view part) { return name.find(part) != name.npos; };
    for (std::size_t at = name.find('%'); at != name.npos; at = name.find('%', at + 1)) {
        const std::string code = percent_decoded(name.substr(at, 3));
        if (code == "%" && name.size() > at + 4 && fills(Hole::hex, name.substr(at + 3, 2)))
            return true;
        if (code.size() == 1 && code != "%" &&
            (code.find_first_of("./\\") == 0 || static_cast<unsigned char>(code[0]) < ' ')) {
            return true;
        }
    }
    return has("..") || has("\\") || has("//") || has("/./") || name.starts_with("./") ||
           name.ends_with("/.") ||
           (name.starts_with('/') && name.find_first_of(";?#") != name.npos);
}

std::string loose_spelling(std::string_view name) {
    std::string text = percent_decoded(name);
    std::ranges::replace(text, '\0', ' ');
    text = folded_case(std::move(text));
    std::string_view rest = text;
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\n\r"), rest.size()));
    std::string loose;
    for (std::size_t slash = 0; (slash = rest.find('/')) != rest.npos;) {
        loose += loose_segment(rest.substr(0, slash)) + '/';
        rest.remove_prefix(slash + 1);
    }
    loose += loose_segment(rest);
    if (loose.size() > 1 && loose.ends_with('/')) loose.pop_back();
    return loose;
}

std::string loose_pattern(std::string_view pattern) {
    std::string text(pattern);
    for (const char* const brace : {"%7b", "%7B"}) boost::replace_all(text, brace, "{{");
    return loose_spelling(text);
}

}  // namespace tacit::policy
