#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace tacit::readers {

/// The bytes of a file, less any byte-order mark. They are read once, so it may be a pipe.
/// Everything here throws logic::InputError.
class Source {
public:
    /// `-` is the standard input. Refuses an archive, a workbook and UTF-16, by name.
    explicit Source(std::string path);
    /// Reads `bytes` as if they were the file `name`.
    Source(std::string name, std::string bytes);

    [[nodiscard]] const std::string& name() const { return name_; }

    /// The first block from its first visible character, by which to tell the format.
    /// Valid until the next block is read.
    [[nodiscard]] std::string_view head() const;

    /// The next block, or nothing at the end.
    [[nodiscard]] std::string_view next_block();

    /// All that is left, if that is within `limits::file_bytes`.
    [[nodiscard]] std::string rest();

    [[nodiscard]] bool has_byte_order_mark() const { return marked_; }

    /// Called before each block is read, with the number of bytes read so far.
    std::function<void(std::size_t)> on_progress;

private:
    void read_block();
    void inspect_head();

    std::string name_;
    std::unique_ptr<FILE, int (*)(FILE*)> file_{nullptr, std::fclose};
    std::string block_;
    std::size_t bytes_read_ = 0;
    bool block_is_new_ = true;
    bool marked_ = false;
};

}  // namespace tacit::readers
