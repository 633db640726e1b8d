// Preloaded into the program, this counts the calls that change a file. KILL_AT=N kills the process
// before the Nth, and FULL_AT=N makes the disk full from then on. With ONLY_WHILE=FILE, calls
// count and fail only while that file exists.

#include <dlfcn.h>
#include <sys/stat.h>
#include <sys/types.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace {

long calls = 0;

long setting(const char* name) {
    const char* const text = std::getenv(name);
    return text == nullptr ? 0 : std::strtol(text, nullptr, 10);
}

bool is_armed() {
    const char* const file = std::getenv("ONLY_WHILE");
    struct stat status {};
    return file == nullptr || stat(file, &status) == 0;
}

template <typename Result, typename... Arguments>
Result faulty(const char* name, bool needs_space, Arguments... arguments) {
    const bool armed = is_armed();
    if (armed && ++calls == setting("KILL_AT")) std::raise(SIGKILL);
    if (armed && needs_space && setting("FULL_AT") > 0 && calls >= setting("FULL_AT")) {
        errno = ENOSPC;
        return -1;
    }
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility push(default)
extern "C" {

ssize_t write(int file, const void* bytes, size_t count) {
    return faulty<ssize_t>("write", file > 2, file, bytes, count);
}

ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t offset) {
    return faulty<ssize_t>("pwrite64", true, file, bytes, count, offset);
}

int fsync(int file) {
    return faulty<int>("fsync", true, file);
}

int fdatasync(int file) {
    return faulty<int>("fdatasync", true, file);
}

int rename(const char* from, const char* to) noexcept {
    return faulty<int>("rename", true, from, to);
}

int unlink(const char* file) noexcept {
    return faulty<int>("unlink", false, file);
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
