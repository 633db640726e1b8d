#include "readers/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "logic/diagnostic.hpp"

namespace tacit::readers {
namespace {

constexpr std::size_t largest_file = std::size_t{1} << 30U;

std::string read_bytes(const std::string& path) {
    const auto fail = [&] {
        return logic::InputError({path}, std::string("cannot read it: ") + std::strerror(errno));
    };
    const std::unique_ptr<FILE, int (*)(FILE*)> file(
        std::fopen(path == "-" ? "/dev/stdin" : path.c_str(), "rb"), std::fclose);
    if (!file) throw fail();
    std::string bytes;
    std::array<char, std::size_t{1} << 16U> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        bytes.append(block.data(), count);
        if (bytes.size() > largest_file) throw logic::InputError({path}, "it is larger than 1 GB");
    }
    if (std::ferror(file.get()) != 0) throw fail();
    return bytes;
}

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::size_t utf8_prefix(std::string_view text) {
    if (is_ascii(text)) return text.size();
    std::string_view rest = text;
    for (utf8proc_int32_t code = 0; !rest.empty();) {
        const auto length = utf8proc_iterate(bytes_of(rest), std::ssize(rest), &code);
        if (length < 0) break;
        rest.remove_prefix(length);
    }
    return text.size() - rest.size();
}

void unify_line_ends(std::string& text) {
    if (text.find('\r') == std::string::npos) return;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\r' && text[i + 1] == '\n') continue;
        text[kept++] = text[i] == '\r' ? '\n' : text[i];
    }
    text.resize(kept);
}

}  // namespace

void require_utf8(const std::string& text, const std::string& file) {
    const std::size_t valid = std::min(utf8_prefix(text), text.find('\0'));
    if (valid == text.size()) return;
    const auto line = std::ranges::count(std::string_view(text).substr(0, valid), '\n') + 1;
    throw logic::InputError({file, static_cast<std::size_t>(line)},
                            "this is not UTF-8 text; save it as UTF-8");
}

std::string composed(std::string text) {
    if (is_ascii(text)) return text;
    utf8proc_uint8_t* result = nullptr;
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &result, options);
    const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
    if (length < 0) throw logic::InputError({}, utf8proc_errmsg(length));
    return {result, result + length};
}

std::string read_text(const std::string& path) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string text = read_bytes(path);
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    unify_line_ends(text);
    require_utf8(text, path);
    return composed(std::move(text));
}

}  // namespace tacit::readers
