#pragma once

#include <string_view>
#include <vector>

#include "cli/arguments.hpp"

namespace tacit::cli {

enum class Exit {
    done = 0,
    findings = 1,  ///< A single request was denied, or something disagrees.
    bad_input = 2,
};

struct Command {
    std::string_view name;
    /// A line for the list of commands.
    std::string_view summary;
    /// The forms of the command, what it does, and an example.
    std::string_view help;
    std::vector<Option> options;
    Exit (*run)(const Arguments&);
};

// Each is defined in the file of its name.
[[nodiscard]] Command learn_command();
[[nodiscard]] Command crowd_command();
[[nodiscard]] Command decide_command();
[[nodiscard]] Command score_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command unused_command();
[[nodiscard]] Command diff_command();
[[nodiscard]] Command export_command();
[[nodiscard]] Command rounds_command();
[[nodiscard]] Command trace_command();
[[nodiscard]] Command repl_command();
[[nodiscard]] Command demo_command();
[[nodiscard]] Command induce_command();

// These are in record.cpp, suggest.cpp and consent.cpp.
[[nodiscard]] Command init_command();
[[nodiscard]] Command record_command();
[[nodiscard]] Command forget_command();
[[nodiscard]] Command suggest_command();
[[nodiscard]] Command ask_command();
[[nodiscard]] Command places_command();
[[nodiscard]] Command accept_command();
[[nodiscard]] Command reject_command();
[[nodiscard]] Command undo_command();
[[nodiscard]] Command history_command();

// These are in server/.
[[nodiscard]] Command review_command();
[[nodiscard]] Command report_command();
[[nodiscard]] Command serve_command();
[[nodiscard]] Command login_command();
[[nodiscard]] Command invite_command();
[[nodiscard]] Command remove_command();
[[nodiscard]] Command forward_command();
[[nodiscard]] Command backup_command();

}  // namespace tacit::cli
