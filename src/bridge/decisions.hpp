#pragma once

#include <span>
#include <string>

#include "policy/learn.hpp"
#include "readers/requests.hpp"

namespace tacit::bridge {

/// Whether the file is named `.pl`.
[[nodiscard]] bool holds_facts(std::string_view file);

/// Reads a table of decisions or, from a file named `.pl`, ground `policy/6` facts.
[[nodiscard]] readers::DecisionLog read_decisions(const std::string& file,
                                                  const readers::TableOptions& options);

/// Makes these the decisions that Prolog knows of, in place of those of any workspace.
void note_decisions(std::span<const policy::Decision> decisions);

/// A list of `tacit_input(Location, Text)`, for `print_message/2`.
[[nodiscard]] logic::Term warnings_term(std::span<const logic::Diagnostic> warnings);

/// The clause as it is written in a policy, ending with its full stop.
[[nodiscard]] std::string clause_text(logic::Term clause);

/// What a `policy` clause says, in English. It may use the cuboids among `facts`.
[[nodiscard]] std::string rule_sentence(logic::Term clause, std::span<const logic::Term> facts);

/// The rule under a comment that gives its sentence and its evidence among `decisions`.
[[nodiscard]] std::string rule_text(const policy::LearnedRule& rule,
                                    std::span<const logic::Term> facts,
                                    std::span<const policy::Decision> decisions);

/// What to expect of the learned policy on new requests, in a line or a few.
[[nodiscard]] std::string outlook_text(const policy::Learned& learned,
                                       const policy::LearnOptions& options);

/// The facts and the commented rules, as a policy file.
[[nodiscard]] std::string learned_text(const policy::Learned& learned,
                                       std::span<const policy::Decision> decisions);

}  // namespace tacit::bridge
