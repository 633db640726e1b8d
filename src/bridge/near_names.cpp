#include "bridge/near_names.hpp"

#include "bridge/prolog.hpp"
#include "bridge/requests.hpp"

namespace tacit::bridge {

std::vector<logic::Diagnostic> near_name_warnings(std::span<const Term> names) {
    static const Procedure near_names("tacit_near_names", "near_name_warnings", 2);
    const Scratch scratch;
    const PlTerm_var found;
    near_names({to_prolog(Term::list(names)), found});
    std::vector<logic::Diagnostic> warnings;
    for (const Term warning : to_terms(found)) {
        warnings.push_back({to_location(warning[0]), std::string(warning[1].name())});
    }
    return warnings;
}

}  // namespace tacit::bridge
