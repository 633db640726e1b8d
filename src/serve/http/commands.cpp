#include "serve/http/commands.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>

#include "serve/store/limits.hpp"

namespace tacit::serve {

void Commands::run(Command command) {
    constexpr std::size_t most_queued = 1000;
    if (queued_.size() == most_queued) {
        const Command dropped = std::move(queued_.front());
        queued_.pop_front();
        dropped.done("was dropped, with too many waiting", "");
    }
    queued_.push_back(std::move(command));
}

void Commands::advance() {
    running_.remove_if([](const Running& each) {
        int status = 0;
        if (waitpid(each.id, &status, WNOHANG) == 0) {
            if (each.deadline < Clock::now()) kill(-each.id, SIGKILL);
            return false;
        }
        std::string output(256, '\0');
        output.resize(
            std::max<ssize_t>(0, pread(each.output.get(), output.data(), output.size(), 0)));
        each.command.done(WIFSIGNALED(status) ? "was stopped"
                          : WEXITSTATUS(status) == 0
                              ? ""
                              : fmt::format("exited with status {}", WEXITSTATUS(status)),
                          output);
        return true;
    });
    while (!queued_.empty() && running_.size() < limits::commands) {
        const Command next = std::move(queued_.front());
        queued_.pop_front();
        try {
            start(next);
        } catch (const std::system_error& error) {
            next.done(error.what(), "");
        }
    }
}

void Commands::start(const Command& command) {
    constexpr const char* failure = "did not start";
    const Handle input(checked(memfd_create("input", MFD_CLOEXEC), failure));
    checked(pwrite(input.get(), command.input.data(), command.input.size(), 0), failure);
    Handle output(command.is_heard ? checked(memfd_create("output", MFD_CLOEXEC), failure) : -1);
    const pid_t id = spawn(command.words, input.get(), output.get());
    running_.push_back({command, id, std::move(output), Clock::now() + limits::to_run});
}

pid_t spawn(std::vector<std::string> words, int input, int output) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (input >= 0) posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    if (output >= 0) posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], &files, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::system_error(error, std::generic_category(), "did not start");
    return child;
}

}  // namespace tacit::serve
