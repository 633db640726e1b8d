#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

/// Files that survive a crash. Whatever goes wrong is a logic::InputError that names the file.
namespace tacit::workspace {

namespace fs = std::filesystem;

/// An open file or folder.
class Descriptor {
public:
    /// A file that `flags` create is for its owner alone.
    Descriptor(fs::path path, int flags);
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    /// Waits until no other descriptor holds the lock. Closing releases it.
    void lock() const;
    void unlock() const;
    void write(std::string_view bytes) const;
    void sync() const;
    /// As `take_access` does.
    void take_access_of(const fs::path& model) const;

private:
    fs::path path_;
    int number_;
};

/// Nothing if there is no such file.
[[nodiscard]] std::optional<std::string> file_bytes(const fs::path& file);

/// Whether a process has the file open for writing. Linux tells that only to the file's owner, and
/// to others this is false.
[[nodiscard]] bool is_being_written(const fs::path& file);

/// Gives an open file the owner, group and mode of the `model`, which it is to replace. Only root
/// can give a file away, so anyone else keeps the group and mode that let them read the model.
[[nodiscard]] bool take_access(int descriptor, const fs::path& model);

/// These wait for the disk. If `move_file` throws, nothing has moved. A new file is for its owner
/// alone, unless it has a `model`.
void create_file(const fs::path& file, std::string_view bytes,
                 const std::optional<fs::path>& model = {});
void move_file(const fs::path& from, const fs::path& to);

}  // namespace tacit::workspace
