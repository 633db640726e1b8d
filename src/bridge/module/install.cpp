#include "bridge/predicates.hpp"

/// Called by stock `swipl` when it loads `tacit.so`.
extern "C" [[gnu::visibility("default")]] void install_tacit() {
    tacit::bridge::register_predicates();
}
