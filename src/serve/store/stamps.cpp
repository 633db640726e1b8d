#include "serve/store/stamps.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "logic/term.hpp"
#include "serve/store/system.hpp"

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

// A lease for reading is refused while there is a writer. Closing the file gives it up.
bool is_being_written(const std::string& file) {
    const Handle handle(open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    return handle.get() >= 0 && fcntl(handle.get(), F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
}

}  // namespace tacit::serve
