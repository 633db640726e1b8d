#pragma once

// What the files of this folder share of SWI-Prolog's interface. No other folder includes it.

#include <gmp.h>
// Only after that does Prolog's header declare its functions on big integers.
#include <SWI-cpp2.h>

#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "logic/diagnostic.hpp"
#include "logic/term.hpp"

namespace tacit::bridge {

using logic::Term;

/// A Prolog exception on its way through C++.
class PrologError : public std::runtime_error {
public:
    PrologError(PlTerm ball, const std::string& message);

    /// Makes it pending in Prolog again.
    void raise() const;

private:
    /// Serialised, since it may outlive the engine. Empty if it held a stream or another handle.
    std::string ball_;
};

/// Throws Prolog's pending exception, as a logic::InputError or a PrologError.
[[noreturn]] void throw_pending();

/// Checks the result of a function of Prolog's C interface that fails only by raising.
inline void check(int succeeded) {
    if (succeeded == 0) throw_pending();
}

/// Takes back the terms made, and the bindings done, during its life.
class Scratch : public PlFrame {
public:
    Scratch() = default;
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { rewind(); }
};

/// A Prolog predicate to be called from C++.
class Procedure {
public:
    Procedure(const char* module, const char* name, int arity)
        : predicate_(PL_predicate(name, arity, module)) {}

    /// Proves it once, and keeps the bindings.
    [[nodiscard]] bool holds(std::initializer_list<PlTerm> arguments) const;
    /// As `holds`, for a predicate that cannot fail.
    void operator()(std::initializer_list<PlTerm> arguments) const;

private:
    predicate_t predicate_;
};

[[nodiscard]] PlTerm to_prolog(Term term);
/// Faster for many terms, since it needs no new reference for an atomic one.
void put(term_t target, Term term);
/// A string. Unlike a Term, it is not kept for the life of the process.
[[nodiscard]] PlTerm to_prolog_string(std::string_view text);

/// Variables are numbered in the order met. The term must not be cyclic.
[[nodiscard]] Term to_term(PlTerm term);
/// Converts each item of a list by itself.
[[nodiscard]] std::vector<Term> to_terms(PlTerm list);
/// The text of an atom, a string or a number.
[[nodiscard]] std::string to_text(PlTerm text);

/// From `File`, `File:Line`, `File:Line:Column` or `nowhere`, and back.
[[nodiscard]] logic::Location to_location(Term location);
[[nodiscard]] Term location_term(const logic::Location& location);
/// From a term whose arguments are a location and a text.
[[nodiscard]] logic::Diagnostic to_diagnostic(Term warning);

}  // namespace tacit::bridge
