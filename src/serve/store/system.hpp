#pragma once

#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <utility>

/// What the server's files share of the operating system.
namespace tacit::serve {

/// The same in every process.
using Clock = std::chrono::steady_clock;

[[nodiscard]] inline std::chrono::sys_seconds wall_clock() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

[[nodiscard]] inline std::int64_t unix_time(std::chrono::sys_seconds instant) {
    return instant.time_since_epoch().count();
}

[[nodiscard]] inline std::chrono::sys_seconds instant_at(std::int64_t unix_time) {
    return std::chrono::sys_seconds(std::chrono::seconds(unix_time));
}

/// Checks the result of a system call.
template <typename Result>
Result checked(Result result, const char* failure) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), failure);
    return result;
}

/// Owns a file descriptor, or -1.
class Handle {
public:
    explicit Handle(int number) : number_(number) {}
    Handle(Handle&& other) noexcept : number_(other.release()) {}
    Handle& operator=(Handle&&) = delete;
    ~Handle() {
        if (number_ >= 0) close(number_);
    }

    [[nodiscard]] int get() const { return number_; }
    int release() { return std::exchange(number_, -1); }

private:
    int number_;
};

}  // namespace tacit::serve
