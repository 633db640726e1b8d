#include "readers/text.hpp"

#include <iconv.h>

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
using Block = std::array<char, std::size_t{1} << 16U>;

std::string read_bytes(const std::string& path) {
    const auto fail = [&] {
        return logic::InputError({path}, std::string("cannot read it: ") + std::strerror(errno));
    };
    const std::unique_ptr<FILE, int (*)(FILE*)> file(
        std::fopen(path == "-" ? "/dev/stdin" : path.c_str(), "rb"), std::fclose);
    if (!file) throw fail();
    std::string bytes;
    Block block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        bytes.append(block.data(), count);
        if (bytes.size() > largest_file) throw logic::InputError({path}, "it is larger than 1 GB");
    }
    if (std::ferror(file.get()) != 0) throw fail();
    return bytes;
}

std::size_t utf8_prefix(const std::string& text) {
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return text.size();
    const std::unique_ptr<void, int (*)(iconv_t)> decoder(iconv_open("WCHAR_T", "UTF-8"),
                                                          iconv_close);
    char* in = const_cast<char*>(text.data());
    std::size_t unread = text.size();
    Block block;
    do {
        char* out = block.data();
        std::size_t room = block.size();
        errno = 0;
        iconv(decoder.get(), &in, &unread, &out, &room);
    } while (errno == E2BIG);
    return text.size() - unread;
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

std::string read_text(const std::string& path) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string text = read_bytes(path);
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    unify_line_ends(text);
    require_utf8(text, path);
    return text;
}

}  // namespace tacit::readers
