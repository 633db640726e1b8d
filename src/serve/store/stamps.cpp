#include "serve/store/stamps.hpp"

#include <sys/stat.h>

#include <utility>

#include "logic/term.hpp"

namespace tacit::serve {

Stamp stamp_of(std::span<const std::string> files) {
    Stamp stamp = 0;
    for (const std::string& file : files) {
        struct stat status {};
        stat(file.c_str(), &status);  // A file that is missing has zeros.
        for (const auto part : {static_cast<off_t>(status.st_ino), status.st_size,
                                status.st_ctim.tv_sec, status.st_ctim.tv_nsec}) {
            stamp = logic::mix(stamp, static_cast<std::size_t>(part));
        }
    }
    return stamp;
}

bool StampWatch::may_have_changed(const std::string& file) {
    const Clock::time_point now = Clock::now();
    const Stamp stamp = stamp_of({&file, 1});
    if (std::exchange(stamp_, stamp) != stamp) settled_ = now + stamp_step;
    if (!settled_) return false;
    if (now >= *settled_) settled_.reset();
    return true;
}

}  // namespace tacit::serve
