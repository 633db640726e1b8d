#include "bridge/foreign.hpp"

namespace tacit::bridge {
namespace {

void raise_error(Term formal) {
    PL_raise_exception(to_prolog(Term::compound("error", {formal, Term::variable(0)})).C_);
}

}  // namespace

Term Arguments::term(std::size_t index) const {
    const PlTerm argument = (*this)[index];
    if (!argument.is_acyclic()) throw PlTypeError("acyclic_term", argument);
    return to_term(argument);
}

foreign_t run_guarded(Predicate predicate, term_t first) noexcept {
    try {
        try {
            return static_cast<foreign_t>(predicate(Arguments(first)));
        } catch (PlException& exception) {
            exception.plThrow();
        } catch (const PrologError& error) {
            error.raise();
        } catch (const logic::InputError& error) {
            raise_error(Term::compound("tacit_input",
                                       {location_term(error.where()), Term::string(error.what())}));
        } catch (const std::bad_alloc&) {
            PL_resource_error("memory");
        } catch (const std::exception& error) {
            raise_error(Term::compound("system_error", {Term::string(error.what())}));
        }
    } catch (...) {
        // PlFail, or no room to build the error: Prolog's own exception, if any, is pending.
    }
    return FALSE;
}

}  // namespace tacit::bridge
