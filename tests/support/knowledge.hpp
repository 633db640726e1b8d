#pragma once

#include <string_view>

#include "bridge/engine.hpp"
#include "bridge/knowledge.hpp"

namespace tacit::testing {

inline void start_engine() {
    static const bridge::Engine engine;
}

/// Replaces all knowledge with `text`, as if from the file `kb.pl`.
inline bridge::PrologKnowledge knowledge_of(std::string_view text) {
    start_engine();
    bridge::clear_knowledge();
    bridge::load_text(text, "kb.pl");
    return {};
}

/// Variables are numbered from zero in the order written.
inline logic::Term term(std::string_view text) {
    start_engine();
    return bridge::parse_term(text);
}

}  // namespace tacit::testing
