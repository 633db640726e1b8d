#include "cli/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <filesystem>

#include <utility>
#include "cli/workspace.hpp"
#include "workspace/files.hpp"
#include "workspace/folder.hpp"

namespace tacit::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

bool write_all(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write(descriptor, text.data(), text.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) text.remove_prefix(written);
    }
    return true;
}

bool write_all(int descriptor, const Pieces& pieces) {
    for (std::string_view piece = pieces(); !piece.empty(); piece = pieces()) {
        if (!write_all(descriptor, piece)) return false;
    }
    return true;
}

Pieces in_one_piece(std::string_view text) {
    return [text]() mutable { return std::exchange(text, {}); };
}

[[noreturn]] void cannot_write(const std::string& path, int error) {
    throw logic::InputError({path}, fmt::format("cannot write it: {}", std::strerror(error)));
}

/// Puts off Ctrl-C for its life, so that no temporary file is left behind.
class Uninterrupted {
public:
    Uninterrupted() {
        sigset_t signals;
        sigemptyset(&signals);
        for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXFSZ}) sigaddset(&signals, signal);
        pthread_sigmask(SIG_BLOCK, &signals, &before_);
    }
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

}  // namespace

void print(std::string_view text) {
    if (!write_all(STDOUT_FILENO, text)) cannot_write("standard output", errno);
}

void confirm(std::string_view text) {
    if (write_all(STDOUT_FILENO, text)) return;
    report("warning",
           {logic::Location(),
            fmt::format("the change is made, but the standard output cannot be written: {}",
                        std::strerror(errno))});
}

void write_file(const std::string& path, std::string_view text) {
    write_file(path, in_one_piece(text));
}

void write_file(const std::string& path, const Pieces& text) {
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {  // A pipe or a device is written to, not replaced.
        const int device = open(path.c_str(), O_WRONLY | O_CLOEXEC);
        if (device < 0 || !write_all(device, text) || close(device) != 0) cannot_write(path, errno);
        return;
    }
    const Uninterrupted uninterrupted;
    const std::string target = exists ? fs::canonical(path).string() : path;
    const std::string draft = fmt::format("{}.{}.tmp", target, getpid());
    const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) cannot_write(path, errno);
    const bool written = (!exists || workspace::take_access(file, target)) &&
                         write_all(file, text) && fsync(file) == 0;
    if (close(file) != 0 || !written || rename(draft.c_str(), target.c_str()) != 0) {
        const int error = errno;
        unlink(draft.c_str());
        cannot_write(path, error);
    }
}

void keep_private(const std::string& path) {
    umask(S_IRWXG | S_IRWXO);
    if (std::filesystem::is_regular_file(path)) chmod(path.c_str(), S_IRUSR | S_IWUSR);
}

void protect_inputs(const Arguments& arguments, const std::vector<std::string>& others,
                    std::string_view option) {
    const auto output = arguments.text(option);
    if (!output) return;
    std::vector<std::string> kept = knowledge_files(arguments);
    if (const auto folder = workspace_folder(arguments)) {
        kept.push_back(fs::path(*folder) / workspace::database_name);
    }
    for (const auto& inputs : {arguments.operands(), kept, arguments.all("history"), others}) {
        for (const std::string& input : inputs) {
            std::error_code missing;
            if (fs::is_regular_file(input, missing) && fs::equivalent(input, *output, missing)) {
                throw logic::InputError({*output},
                                        "the output would replace this input; name "
                                        "another file");
            }
        }
    }
}

void protect_folders(const Arguments& arguments, std::span<const std::string> inputs) {
    const fs::path output = arguments.text("output").value_or("");
    std::error_code missing;
    if (!fs::is_regular_file(output, missing) || output.extension() == ".pl") return;
    for (const std::string& input : inputs) {
        if (fs::is_directory(input, missing) && *fs::relative(output, input).begin() != "..") {
            protect_inputs(arguments, {output});
        }
    }
}

void deliver(const Arguments& arguments, std::string_view text) {
    deliver(arguments, in_one_piece(text));
}

void deliver(const Arguments& arguments, const Pieces& text) {
    const auto path = arguments.text("output");
    if (path && *path != "-") {
        write_file(*path, text);
    } else if (!write_all(STDOUT_FILENO, text)) {
        cannot_write("standard output", errno);
    }
}

void report(std::string_view severity, const logic::Diagnostic& diagnostic) noexcept {
    const std::string place = diagnostic.where.file.empty() ? "tacit" : to_string(diagnostic.where);
    write_all(STDERR_FILENO,
              place + ": " + std::string(severity) + ": " + diagnostic.message + "\n");
}

void warn(std::span<const logic::Diagnostic> warnings) {
    const std::size_t shown = std::min<std::size_t>(warnings.size(), 50);
    for (const logic::Diagnostic& warning : warnings.first(shown)) report("warning", warning);
    if (shown < warnings.size()) {
        report("warning", {logic::Location(), fmt::format("and {} more", warnings.size() - shown)});
    }
}

StatusLine::StatusLine() {
    if (isatty(STDERR_FILENO) == 0) return;
    painter_ = std::jthread([this](const std::stop_token& stop) { paint(stop); });
}

StatusLine::~StatusLine() {
    painter_ = {};
    if (shown_) write_all(STDERR_FILENO, "\r\033[K");
}

void StatusLine::say(std::string_view lines) {
    if (lines.empty()) return;
    const std::scoped_lock lock(mutex_);
    write_all(STDERR_FILENO, fmt::format("{}{}", shown_ ? "\r\033[K" : "", lines));
}

// It does not wait, since a copy of this process has no painter to give up the lock.
void StatusLine::show(std::string_view status) {
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) status_ = status;
}

void StatusLine::paint(const std::stop_token& stop) {
    const auto start = std::chrono::steady_clock::now();
    const auto is_over = [&] { return stop.stop_requested(); };
    std::condition_variable_any never;
    std::unique_lock lock(mutex_);
    for (auto pause = 300ms; !never.wait_for(lock, stop, pause, is_over); pause = 100ms) {
        if (status_.empty()) continue;
        const auto seconds = (std::chrono::steady_clock::now() - start) / 1s;
        const std::string time = seconds > 0 ? fmt::format(" ({} s)", seconds) : "";
        shown_ = write_all(STDERR_FILENO, fmt::format("\r{:.68}{}\033[K\r", status_, time));
    }
}

}  // namespace tacit::cli
