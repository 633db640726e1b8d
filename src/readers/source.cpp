#include "readers/source.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "logic/diagnostic.hpp"
#include "readers/limits.hpp"

namespace tacit::readers {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 16U;

constexpr std::pair<std::string_view, const char*> foreign_signatures[]{
    {"PK\x03\x04", "this is a zip archive or a workbook; unpack it, or save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0", "this is a workbook; save the sheet as CSV"},
    {"\x1F\x8B", "this is compressed with gzip; unpack it"},
    {"\xFF\xFE", "this is not UTF-8 text but UTF-16; save it as UTF-8"},
    {"\xFE\xFF", "this is not UTF-8 text but UTF-16; save it as UTF-8"},
};

[[noreturn]] void cannot_read(const std::string& path) {
    throw logic::InputError({path}, std::string("cannot read it: ") + std::strerror(errno));
}

}  // namespace

Source::Source(std::string path) : name_(std::move(path)) {
    file_.reset(std::fopen(name_ == "-" ? "/dev/stdin" : name_.c_str(), "rb"));
    if (!file_) cannot_read(name_);
    read_block();
    inspect_head();
}

Source::Source(std::string name, std::string bytes)
    : name_(std::move(name)), block_(std::move(bytes)) {
    inspect_head();
}

void Source::read_block() {
    block_.resize(file_ ? block_bytes : 0);
    if (!file_) return;
    if (on_progress) on_progress(bytes_read_);
    block_.resize(std::fread(block_.data(), 1, block_.size(), file_.get()));
    if (std::ferror(file_.get()) != 0) cannot_read(name_);
    bytes_read_ += block_.size();
}

void Source::inspect_head() {
    for (const auto& [signature, message] : foreign_signatures) {
        if (block_.starts_with(signature)) throw logic::InputError({name_}, message);
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    marked_ = block_.starts_with(byte_order_mark);
    if (marked_) block_.erase(0, byte_order_mark.size());
}

std::string_view Source::head() const {
    const std::size_t start = std::min(block_.find_first_not_of(" \t\r\n"), block_.size());
    return std::string_view(block_).substr(start, block_bytes);
}

std::string_view Source::next_block() {
    if (!std::exchange(block_is_new_, false)) read_block();
    return block_;
}

std::string Source::rest() {
    const auto check = [&](std::size_t size) {
        if (size > limits::file_bytes) throw logic::InputError({name_}, "it is larger than 1 GB");
    };
    std::string bytes;
    if (struct stat status{}; file_ && fstat(fileno(file_.get()), &status) == 0) {
        check(status.st_size);
        bytes.reserve(status.st_size);
    }
    for (auto block = next_block(); !block.empty(); block = next_block()) {
        check(bytes.size() + block.size());
        bytes += block;
    }
    return bytes;
}

}  // namespace tacit::readers
