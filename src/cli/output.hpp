#pragma once

#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <thread>

#include "cli/arguments.hpp"
#include "logic/diagnostic.hpp"

namespace tacit::cli {

inline constexpr Option output_option{"output,o", "FILE", "write to FILE, whole or not at all"};
inline constexpr Option json_option{"json", "", "write JSON"};

/// Gives a long text a piece a call, and then nothing.
using Pieces = std::function<std::string_view()>;

/// Writes to the standard output, and throws if it cannot.
void print(std::string_view text);

/// Prints the news of a change that has been made. If it cannot, that is only a warning, since the
/// exit status says whether the change was made.
void confirm(std::string_view text);

/// Replaces the file in one step, keeping its permissions. On failure it is left as it was.
void write_file(const std::string& path, std::string_view text);
void write_file(const std::string& path, const Pieces& text);

/// Makes the file for its owner alone, whether it is new or is to be replaced.
void keep_private(const std::string& path);

/// Throws if `option` names an operand, a `--kb`, a `--history` or one of the `others`.
void protect_inputs(const Arguments& arguments, const std::vector<std::string>& others = {},
                    std::string_view option = "output");

/// Throws if `--output` would replace a file in a folder among `inputs`, any of whose files may be
/// read but for those of Prolog.
void protect_folders(const Arguments& arguments, std::span<const std::string> inputs);

/// Writes a command's result to `--output`, or else prints it.
void deliver(const Arguments& arguments, std::string_view text);
void deliver(const Arguments& arguments, const Pieces& text);

/// Writes `file:line: severity: message` to the standard error.
void report(std::string_view severity, const logic::Diagnostic& diagnostic) noexcept;

/// Reports the first fifty warnings, and how many more there are.
void warn(std::span<const logic::Diagnostic> warnings);

/// A line that shows what long work is doing, and for how long it has gone on, if the standard
/// error is a terminal. Once it has been shown something, it keeps moving even while the work says
/// no more.
class StatusLine {
public:
    StatusLine();
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine();

    void show(std::string_view status);
    /// Writes whole lines to the standard error, above the status.
    void say(std::string_view lines);

private:
    void paint(const std::stop_token& stop);

    std::mutex mutex_;
    std::string status_;
    bool shown_ = false;
    std::jthread painter_;
};

}  // namespace tacit::cli
