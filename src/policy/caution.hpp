#pragma once

#include "policy/request_table.hpp"

namespace tacit::policy {

/// Narrows an allow rule to what its evidence supports, whatever the score would prefer:
///
/// - Evidence of one value gives that value.
/// - A class is a least common class of the evidence.
/// - A class that is a root or holds everything known, or no condition at all, needs evidence from
///   every class directly under it; where there are none, from many values.
/// - Evidence that all lies in one lowest class gives that class, not a list, unless a denial
///   objects.
/// - A rule holds only where and when its own evidence supports; see `placed`.
class Caution {
public:
    /// With `complete` evidence nothing is a guess, so only what would reach past the known is
    /// narrowed.
    Caution(RequestTable& table, const ilp::Labels& labels, bool complete)
        : table_(table), labels_(labels), complete_(complete) {}

    /// The conditions that the declared head requires of a rule for this row.
    [[nodiscard]] ilp::Body start(std::size_t row) const;

    /// The body narrowed, or nothing if the language cannot say that.
    [[nodiscard]] std::optional<ilp::Body> admit(const ilp::Body& proposed) const;

private:
    [[nodiscard]] ilp::Body narrowed(ilp::Body body, std::size_t field,
                                     const std::vector<Term>& values) const;
    [[nodiscard]] ilp::Body as_class_if_lowest(const ilp::Body& listed, ilp::ConditionId list,
                                               std::size_t field,
                                               std::span<const Term> values) const;
    [[nodiscard]] std::optional<ilp::ConditionId> least_class(std::size_t field,
                                                              std::span<const Term> values,
                                                              std::optional<Term> under) const;
    [[nodiscard]] bool supports_class(Term class_name, std::size_t field,
                                      std::span<const Term> values) const;
    [[nodiscard]] bool supports_any(std::size_t field, std::span<const Term> values) const;
    [[nodiscard]] bool fits_head(const ilp::Body& body) const;
    [[nodiscard]] bool holds_of_all(ilp::ConditionId id) const;
    [[nodiscard]] ilp::Bits leaks(const ilp::Body& body) const;

    RequestTable& table_;
    const ilp::Labels& labels_;
    bool complete_;
};

}  // namespace tacit::policy
