#include "serve/notifier.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>

#include "serve/limits.hpp"

namespace tacit::serve {

void Notifier::notify(std::string question) {
    if (queued_.size() == limits::asks) queued_.pop_front();
    queued_.push_back(std::move(question) + '\n');
    advance();
}

void Notifier::advance() {
    std::erase_if(deadlines_, [&](const auto& running) {
        int status = 0;
        if (waitpid(running.first, &status, WNOHANG) == 0) {
            if (running.second < Clock::now()) kill(-running.first, SIGKILL);
            return false;
        }
        if (WIFSIGNALED(status)) {
            complain("was stopped");
        } else if (WEXITSTATUS(status) != 0) {
            complain(fmt::format("exited with status {}", WEXITSTATUS(status)));
        }
        return true;
    });
    for (; !queued_.empty() && deadlines_.size() < limits::notifiers; queued_.pop_front()) {
        try {
            start(queued_.front());
        } catch (const std::system_error& error) {
            complain(error.what());
        }
    }
}

// It gets a process group of its own, so that all that it starts can be stopped with it.
void Notifier::start(const std::string& question) {
    constexpr const char* failure = "did not start";
    const Handle input(checked(memfd_create("question", MFD_CLOEXEC), failure));
    checked(pwrite(input.get(), question.data(), question.size(), 0), failure);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input.get(), STDIN_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

    std::array<std::string, 3> words{"/bin/sh", "-c", *settings_.on_ask};
    const std::array<char*, 4> argv{words[0].data(), words[1].data(), words[2].data(), nullptr};
    pid_t child = 0;
    const int error = posix_spawn(&child, argv[0], &files, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::system_error(error, std::generic_category(), failure);
    deadlines_[child] = Clock::now() + limits::to_notify;
}

void Notifier::complain(std::string_view what) const {
    settings_.report("warning", {logic::Location(), fmt::format("--on-ask {}", what)});
}

}  // namespace tacit::serve
