#pragma once

#include "policy/problem.hpp"
#include "policy/request_table.hpp"

namespace tacit::policy {

/// Narrows an allow rule to what its evidence supports, whatever the score would prefer.
///
/// - Each field that the decisions give is held to known names, unless the user opened it.
/// - A list names only values in the evidence, and a class is the least that holds them.
/// - A pattern, a range or a network is drawn in around the evidence.
/// - A root class needs evidence from everything directly under it.
/// - A rule holds only where and when its own evidence supports; see `placed`.
///
/// In a log too short for held-out decisions to check a guess, only the knowledge can justify one:
///
/// - A rule that no class, attribute or relation narrows grants nothing unseen.
/// - A pattern or a range of a field covers no denial.
/// - A class of everyone, with no subclasses, needs evidence from most of its members.
/// - Evidence that all lies in one lowest class gives that class, unless a denial objects.
class Caution {
public:
    Caution(const Problem& problem, RequestTable& table, const ilp::Labels& labels);

    /// From now on a model's guesses are evidence enough for a rule, and may speak for these
    /// subjects; or, given none, they no longer are.
    void trust_guesses(const std::optional<std::vector<Term>>& subjects);

    /// The conditions that the declared head requires of a rule for this row.
    [[nodiscard]] ilp::Body start(std::size_t row) const;

    /// The body narrowed, or nothing if the language cannot say that.
    [[nodiscard]] std::optional<ilp::Body> admit(const ilp::Body& proposed) const;

    /// Whether the body keeps strangers out of the field.
    [[nodiscard]] bool is_held(const ilp::Body& body, std::size_t field) const;

    [[nodiscard]] bool is_open(std::size_t field) const { return problem_.options.open[field]; }

    /// A complete list grants nothing that it does not name.
    [[nodiscard]] bool may_use(const Measure& measure) const {
        return !measure.is_field() || !problem_.options.complete;
    }

    /// Whether evidence of these values justifies a rule for the whole class.
    [[nodiscard]] bool supports(Term class_name, std::size_t field,
                                std::span<const Term> values) const;

    /// Whether the rule combines names in a way never seen, with nothing in the knowledge to go by.
    [[nodiscard]] bool is_bare_guess(const ilp::Body& body) const;

private:
    /// What some rows give for a field.
    struct Seen {
        /// In the standard order.
        std::vector<Term> values;
        /// The same, with how many decisions have each.
        std::vector<Occurrence> occurrences;
        std::size_t blanks = 0;
    };

    [[nodiscard]] ilp::Body drawn_in(const ilp::Body& body,
                                     std::span<const std::size_t> evidence) const;
    [[nodiscard]] Seen seen_in(std::span<const std::size_t> rows, std::size_t field) const;
    [[nodiscard]] ilp::Body narrowed(const ilp::Body& body, std::size_t field,
                                     const Seen& seen) const;
    [[nodiscard]] ilp::Body listed(const ilp::Body& others, std::size_t field,
                                   const Seen& seen) const;
    [[nodiscard]] std::optional<ilp::Body> fitted(const ilp::Body& others, std::size_t field,
                                                  const Seen& seen, bool is_proposed) const;
    [[nodiscard]] std::optional<ilp::Body> described_by_request(const ilp::Body& body,
                                                                std::size_t field,
                                                                const Seen& seen) const;
    /// Whether it is a pattern or a range that stands for a list of the field's values.
    [[nodiscard]] bool is_fitted(ilp::ConditionId id, std::size_t field) const;
    [[nodiscard]] bool speaks_for(ilp::ConditionId id, std::size_t field) const;
    [[nodiscard]] FieldTest tightened(const FieldTest& classes, std::span<const Term> values,
                                      bool needs_support) const;
    [[nodiscard]] std::optional<ilp::ConditionId> description(std::size_t field,
                                                              std::span<const Term> values) const;
    [[nodiscard]] bool holds(ilp::ConditionId id, std::size_t field) const;
    [[nodiscard]] bool is_selective(ilp::ConditionId id) const;
    [[nodiscard]] bool supports_everyone(std::size_t field, std::span<const Term> values) const;
    [[nodiscard]] bool fits_head(const ilp::Body& body) const;
    [[nodiscard]] ilp::Bits leaks(const ilp::Body& body) const;

    const Problem& problem_;
    RequestTable& table_;
    const ilp::Labels& labels_;
    bool is_short_log_;
    bool trusts_guesses_ = false;
    /// The subjects that some decision allows, or for whom guesses may speak.
    std::vector<Term> allowed_subjects_;
};

}  // namespace tacit::policy
