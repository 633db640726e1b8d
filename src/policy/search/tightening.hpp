#pragma once

#include "policy/evidence/evidence.hpp"

namespace tacit::policy {

/// Whether the body keeps strangers out of the field.
[[nodiscard]] bool is_held(const ilp::Body& body, std::size_t field, RequestTable& table);
/// Whether the condition tells some of the known requests from others.
[[nodiscard]] bool is_selective(ilp::ConditionId id, const RequestTable& table);

/// Draws each kind of condition in around a rule's evidence, and holds what the rule leaves free.
///
/// - A list names only values in the evidence, and a class is the least that holds them.
/// - A pattern, a range or a network is fitted to the evidence.
/// - Each field that the decisions give is held, unless the user opened it.
/// - So is each attribute that has a `Duty`.
class Tightener {
public:
    Tightener(const Problem& problem, RequestTable& table, const Evidence& evidence);

    /// The rows are some of those that the body covers. They all give a field, or all leave it out.
    [[nodiscard]] ilp::Body tightened(const ilp::Body& body,
                                      std::span<const std::size_t> rows) const;

    /// Whether evidence of these values justifies a rule for the whole class.
    [[nodiscard]] bool supports(Term class_name, std::size_t field,
                                std::span<const Term> values) const;
    /// Whether so many of `all` the known values speak for the rest, and for whoever joins later.
    [[nodiscard]] bool speak_for_all(double seen, double all) const;

private:
    /// What some rows give for a field.
    struct Seen {
        std::span<const std::size_t> rows;
        std::size_t field;
        /// In the standard order.
        std::vector<Term> values;
        std::vector<Occurrence> occurrences;
    };

    [[nodiscard]] std::vector<Occurrence> occurrences(std::span<const std::size_t> rows,
                                                      std::size_t axis) const;
    [[nodiscard]] ilp::ConditionId tightened(ilp::ConditionId id,
                                             std::span<const std::size_t> rows) const;
    [[nodiscard]] FieldTest tightened(const FieldTest& classes, std::span<const Term> values,
                                      bool needs_support) const;
    [[nodiscard]] ilp::Body held(const ilp::Body& body, const Seen& seen) const;
    [[nodiscard]] ilp::Body listed(const ilp::Body& others, const Seen& seen) const;
    [[nodiscard]] std::optional<ilp::Body> fitted(const ilp::Body& others, const Seen& seen,
                                                  bool is_proposed) const;
    [[nodiscard]] std::optional<ilp::ConditionId> described(const Seen& seen,
                                                            bool by_request) const;
    [[nodiscard]] bool is_fitted(ilp::ConditionId id, std::size_t field) const;
    [[nodiscard]] bool speaks_for(ilp::ConditionId id, std::size_t field) const;
    [[nodiscard]] bool supports_everyone(std::size_t field, std::span<const Term> values) const;
    [[nodiscard]] bool keep_coming(const Seen& seen) const;
    [[nodiscard]] ilp::Bits leaks(const ilp::Body& body) const;

    const Problem& problem_;
    RequestTable& table_;
    const Evidence& evidence_;
    /// Whether the log is too short for held-out decisions to check a guess about names.
    bool is_short_log_;
    /// For each field, how many decisions have each value.
    std::array<std::vector<std::size_t>, field_count> mentions_;
};

}  // namespace tacit::policy
