#pragma once

#include "logic/term.hpp"

namespace tacit::bridge {

/// The items of a list that our own Prolog made, and which is therefore proper.
[[nodiscard]] inline std::vector<logic::Term> items(logic::Term list) {
    return list_items(list).value();
}

}  // namespace tacit::bridge
