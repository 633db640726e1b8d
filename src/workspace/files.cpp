#include "workspace/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <sys/stat.h>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>

#include "logic/diagnostic.hpp"

namespace tacit::workspace {
namespace {

[[noreturn]] void cannot(std::string_view verb, const fs::path& path) {
    throw logic::InputError({path}, fmt::format("cannot {} it: {}", verb, std::strerror(errno)));
}

void sync_folder_of(const fs::path& file) {
    Descriptor(fs::absolute(file).parent_path(), O_RDONLY | O_DIRECTORY).sync();
}

}  // namespace

Descriptor::Descriptor(fs::path path, int flags)
    : path_(std::move(path)), number_(open(path_.c_str(), flags | O_CLOEXEC, 0600)) {
    if (number_ < 0) cannot("open", path_);
}

Descriptor::~Descriptor() {
    close(number_);
}

void Descriptor::lock() const {
    while (flock(number_, LOCK_EX) != 0) {
        if (errno != EINTR) cannot("lock", path_);
    }
}

void Descriptor::unlock() const {
    flock(number_, LOCK_UN);
}

void Descriptor::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(number_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) cannot("write", path_);
        if (written > 0) bytes.remove_prefix(written);
    }
}

void Descriptor::sync() const {
    if (fsync(number_) != 0) cannot("write", path_);
}

void Descriptor::take_access_of(const fs::path& model) const {
    if (!take_access(number_, model)) cannot("keep the mode of", model);
}

bool take_access(int descriptor, const fs::path& model) {
    struct stat old {};
    if (stat(model.c_str(), &old) != 0) return false;
    for (const uid_t owner : {old.st_uid, geteuid()}) {
        if (fchown(descriptor, owner, old.st_gid) == 0) break;
    }
    return fchmod(descriptor, old.st_mode & ALLPERMS) == 0;
}

std::optional<std::string> file_bytes(const fs::path& file) {
    const std::ifstream in(file, std::ios::binary);
    if (!in && errno == ENOENT) return std::nullopt;
    if (!in) cannot("read", file);
    std::ostringstream bytes;
    bytes << in.rdbuf();
    return std::move(bytes).str();
}

// A lease for reading is refused while there is a writer. One who comes while it is held raises a
// signal, and SIGURG, unlike the usual SIGIO, does not end the process.
bool is_being_written(const fs::path& file) {
    if (std::error_code error; !fs::is_regular_file(file, error)) return false;
    const int number = open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (number < 0) return false;
    fcntl(number, F_SETSIG, SIGURG);
    const bool is_refused = fcntl(number, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    close(number);
    return is_refused;
}

void create_file(const fs::path& file, std::string_view bytes,
                 const std::optional<fs::path>& model) {
    const Descriptor descriptor(file, O_WRONLY | O_CREAT | O_EXCL);
    if (model) descriptor.take_access_of(*model);
    descriptor.write(bytes);
    descriptor.sync();
    sync_folder_of(file);
}

void move_file(const fs::path& from, const fs::path& to) {
    if (rename(from.c_str(), to.c_str()) != 0) cannot("replace", to);
    try {
        sync_folder_of(to);
    } catch (const logic::InputError&) {  // The file has moved, so an error would mislead.
    }
}

}  // namespace tacit::workspace
