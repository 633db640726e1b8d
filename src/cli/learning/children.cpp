#include "cli/learning/children.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <system_error>

#include "cli/output.hpp"

namespace tacit::cli {
namespace {

template <typename Result>
Result or_throw(Result result, const char* what) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), what);
    return result;
}

/// Those that this process may use, which under a scheduler are fewer than the machine's.
std::size_t usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

int status_of(const std::function<void()>& work) noexcept {
    try {
        work();
        return EXIT_SUCCESS;
    } catch (const logic::InputError& error) {
        report("error", {error.where(), error.what()});
    } catch (const std::exception& error) {
        report("error", {logic::Location(), error.what()});
    }
    return EXIT_FAILURE;
}

std::string drained(int file) {
    std::string text(or_throw(lseek(file, 0, SEEK_END), "cannot read messages"), '\0');
    text.resize(or_throw(pread(file, text.data(), text.size(), 0), "cannot read messages"));
    close(file);
    return text;
}

}  // namespace

Children::Children(std::size_t most) : most_(most > 0 ? most : usable_cores()) {
    std::signal(SIGCHLD, SIG_DFL);  // If whoever started us ignores it, no status would be kept.
}

void Children::start(const std::function<void()>& work, Listener listener) {
    if (running_.size() == most_) await_one();
    const int messages = or_throw(memfd_create("messages", MFD_CLOEXEC), "cannot start a process");
    const pid_t parent = getpid();
    const pid_t child = or_throw(fork(), "cannot start a process");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(messages, STDERR_FILENO);
        _exit(getppid() == parent ? status_of(work) : EXIT_FAILURE);
    }
    running_.emplace(child, Child{messages, std::move(listener)});
}

void Children::finish() {
    while (!running_.empty()) await_one();
}

void Children::await_one() {
    int status = 0;
    const auto child = static_cast<pid_t>(TEMP_FAILURE_RETRY(wait(&status)));
    const auto ended = running_.extract(or_throw(child, "cannot wait for a process"));
    if (!ended) return;
    Outcome outcome{status == 0, drained(ended.mapped().messages)};
    if (WIFSIGNALED(status)) {
        outcome.messages +=
            fmt::format("tacit: error: stopped by a signal ({})\n", strsignal(WTERMSIG(status)));
    }
    ended.mapped().listener(outcome);
}

}  // namespace tacit::cli
