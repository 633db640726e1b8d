#pragma once

#include <optional>
#include <string_view>

#include "logic/term.hpp"

namespace tacit::bridge {

/// The embedded SWI-Prolog, with `library(tacit)` loaded. A process starts one, once, and uses the
/// rest of this folder on the thread that did.
class Engine {
public:
    enum class Use {
        batch,        ///< Ctrl-C ends the process.
        induction,    ///< The same, with only what a `Problem` needs, so that it starts sooner.
        interactive,  ///< Prolog handles signals and the terminal.
    };

    explicit Engine(Use use = Use::batch);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();
};

/// Runs the interactive toplevel until the user leaves it.
void run_toplevel();

/// Proves `goal` in `module` once, without limits, and gives it back instantiated.
/// Throws logic::InputError for an error in the user's input, and std::runtime_error for any other.
[[nodiscard]] std::optional<logic::Term> prove(std::string_view module, logic::Term goal);

/// As `prove`, for a goal that cannot fail.
logic::Term call(std::string_view module, logic::Term goal);

/// Reads a term with the operators of knowledge files.
[[nodiscard]] logic::Term parse_term(std::string_view text);

}  // namespace tacit::bridge
