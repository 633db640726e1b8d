#include "bridge/predicates.hpp"

namespace tacit::bridge {

void register_predicates() {
    register_reading_predicates();
}

}  // namespace tacit::bridge
