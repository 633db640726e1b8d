#pragma once

#include "bridge/prolog.hpp"

namespace tacit::bridge {

/// The arguments of a call to a foreign predicate, counted from zero.
class Arguments {
public:
    explicit Arguments(term_t first) : first_(first) {}

    [[nodiscard]] PlTerm operator[](std::size_t index) const {
        return PlTerm_term_t(first_ + index);
    }
    [[nodiscard]] Term term(std::size_t index) const;
    [[nodiscard]] std::string text(std::size_t index) const { return to_text((*this)[index]); }

    [[nodiscard]] bool unify(std::size_t index, PlTerm value) const {
        return PL_unify(first_ + index, value.C_) != 0;
    }
    [[nodiscard]] bool unify(std::size_t index, Term value) const {
        return unify(index, to_prolog(value));
    }

private:
    term_t first_;
};

/// A semi-deterministic predicate. It may throw PlException and its kin, logic::InputError, or any
/// std::exception.
using Predicate = bool (*)(Arguments);

/// Runs `predicate`, and turns what it throws into a Prolog exception.
foreign_t run_guarded(Predicate predicate, term_t first) noexcept;

/// Defines `tacit_native:name/arity`.
template <Predicate predicate>
void define(const char* name, int arity) {
    const auto entry = +[](term_t first, int, control_t) { return run_guarded(predicate, first); };
    PL_register_foreign_in_module("tacit_native", name, arity,
                                  reinterpret_cast<pl_function_t>(entry), PL_FA_VARARGS);
}

/// Lets Prolog act on Ctrl-C, which may throw. Long loops call it often.
inline void poll_signals() {
    check(static_cast<int>(PL_handle_signals() >= 0));
}

}  // namespace tacit::bridge
