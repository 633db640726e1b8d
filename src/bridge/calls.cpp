#include "bridge/engine.hpp"
#include "bridge/prolog.hpp"

namespace tacit::bridge {
namespace {

bool is(PlTerm term, std::string_view name, std::size_t arity) {
    return term.is_compound() && term.arity() == arity && term.name() == name.data();
}

[[noreturn]] void throw_ball(PlTerm ball) {
    if (is(ball, "error", 2) && is(ball[1], "tacit_input", 2)) {
        throw logic::InputError(to_location(to_term(ball[1][1])), to_text(ball[1][2]));
    }
    const PlTermv arguments(ball, PlTerm_var());
    const bool described = PL_call_predicate(nullptr, PL_Q_CATCH_EXCEPTION | PL_Q_NODEBUG,
                                             PL_predicate("error_text", 2, "tacit_diagnostics"),
                                             arguments.termv()) != 0;
    throw PrologError(ball, described ? to_text(arguments[1]) : "Prolog raised an exception");
}

}  // namespace

PrologError::PrologError(PlTerm ball, const std::string& message) : std::runtime_error(message) {
    std::size_t size = 0;
    if (char* const bytes = PL_record_external(ball.C_, &size)) {
        ball_.assign(bytes, size);
        PL_erase_external(bytes);
    } else {
        PL_clear_exception();
    }
}

void PrologError::raise() const {
    const PlTerm_var ball;
    if (ball_.empty()) {
        const Term formal = Term::compound("system_error", {Term::string(what())});
        put(ball.C_, Term::compound("error", {formal, Term::variable(0)}));
    } else {
        check(PL_recorded_external(ball_.data(), ball.C_));
    }
    PL_raise_exception(ball.C_);
}

void throw_pending() {
    const term_t pending = PL_exception(nullptr);
    if (pending == 0) throw std::logic_error("a call to Prolog failed");
    const PlTerm ball = PlTerm_term_t(pending).copy_term_ref();
    PL_clear_exception();
    throw_ball(ball);
}

bool Procedure::holds(std::initializer_list<PlTerm> arguments) const {
    const term_t first = PL_new_term_refs(static_cast<int>(arguments.size()));
    term_t next = first;
    for (const PlTerm& argument : arguments) check(PL_put_term(next++, argument.C_));

    const qid_t query =
        PL_open_query(nullptr, PL_Q_CATCH_EXCEPTION | PL_Q_NODEBUG, predicate_, first);
    check(static_cast<int>(query != nullptr));
    const bool proved = PL_next_solution(query) != 0;
    const term_t raised = proved ? 0 : PL_exception(query);
    const std::unique_ptr<std::remove_pointer_t<record_t>, void (*)(record_t)> kept(
        raised != 0 ? PL_record(raised) : nullptr, PL_erase);
    PL_cut_query(query);
    if (!kept) return proved;

    const PlTerm_var ball;
    check(PL_recorded(kept.get(), ball.C_));
    throw_ball(ball);
}

void Procedure::operator()(std::initializer_list<PlTerm> arguments) const {
    if (!holds(arguments)) throw std::logic_error("a call to Prolog failed");
}

std::optional<Term> prove(std::string_view module, Term goal) {
    static const Procedure once("system", "once", 1);
    const Scratch scratch;
    const PlTerm qualified = to_prolog(Term::compound(":", {Term::atom(module), goal}));
    if (!once.holds({qualified})) return std::nullopt;
    return to_term(qualified[2]);
}

Term call(std::string_view module, Term goal) {
    const auto proved = prove(module, goal);
    if (!proved) throw std::logic_error(std::string(goal.name()) + " failed in Prolog");
    return *proved;
}

Term parse_term(std::string_view text) {
    const Term options = Term::list({{Term::compound("module", {Term::atom("tacit_kb")})}});
    return call("system",
                Term::compound("term_string", {Term::variable(0), Term::string(text), options}))[0];
}

}  // namespace tacit::bridge
