#pragma once

#include "policy/conditions/knowledge.hpp"
#include "policy/evidence/options.hpp"

namespace tacit::policy {

/// What may be asked about, beyond what has been decided.
struct Agenda {
    /// Requests that give only a subject.
    std::vector<Request> contacts;
    /// Requests that give no subject and no context.
    std::vector<Request> permissions;
    /// Questions that the owner would rather not answer.
    std::vector<Request> skipped;
};

struct Question {
    Request request;
    /// By how much its answer would lower the expected squared error on a likely request. A
    /// circle's first question at a named place is worth a whole error more, whatever the model
    /// expects.
    double worth;
};

/// The questions that would teach most, each given those before it. None is about a request that
/// was decided or skipped, or about the same circle at the same place and hour.
[[nodiscard]] std::vector<Question> next_questions(std::span<const Decision> decisions,
                                                   const Agenda& agenda, Knowledge& knowledge,
                                                   const LearnOptions& options, std::size_t count);

}  // namespace tacit::policy
