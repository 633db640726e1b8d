#pragma once

#include <boost/container/small_vector.hpp>
#include <vector>

#include "ilp/bottom_up/saturate.hpp"

namespace tacit::ilp {

/// Literals of a bottom clause that bind their own inputs and hang together by variables that are
/// not the head's. Each is a condition that the seed example meets.
struct Fragment {
    using Numbers = boost::container::small_vector<std::uint32_t, 10>;

    /// Positions in the bottom clause, in increasing order.
    Numbers literals;
    /// The variables that are not the head's, in increasing order.
    Numbers locals;
    std::size_t length = 0;

    [[nodiscard]] bool meets(const Fragment& other) const;
};

/// The ways to cut a bottom clause into fragments no longer than a limit.
class Fragments {
public:
    Fragments(BottomClause bottom, std::size_t columns, std::size_t max_length);

    /// The least fragments, shortest first: each literal with the literals that bind its inputs,
    /// and two such that meet and so lead from one variable of the head to another.
    [[nodiscard]] const std::vector<Fragment>& paths() const { return paths_; }

    /// Both together, if that is within the limit.
    [[nodiscard]] std::optional<Fragment> join(const Fragment& left, const Fragment& right) const;

    /// The same for fragments, of any bottom clause, that differ only in order and variable names.
    /// The constant of the literal `blank`, if any, is left out.
    [[nodiscard]] std::size_t signature(const Fragment& fragment,
                                        std::optional<std::uint32_t> blank = {}) const;

    /// The literals in an order that is quick to prove, `last` last, with their variables
    /// renumbered as a condition's are.
    [[nodiscard]] std::vector<Literal> literals(const Fragment& fragment,
                                                std::optional<std::uint32_t> last = {}) const;

    /// The variables of the head that it uses, a bit each.
    [[nodiscard]] std::uint64_t head_variables(const Fragment& fragment) const;

    [[nodiscard]] const Literal& operator[](std::uint32_t position) const {
        return bottom_.literals[position];
    }
    /// The fragment with `literal` for the one at `position`, which has the same variables.
    [[nodiscard]] Fragment replace(Fragment fragment, std::uint32_t position, Literal literal);

private:
    [[nodiscard]] Fragment single(std::uint32_t position) const;
    void find_paths();
    void find_bridges();

    BottomClause bottom_;
    std::size_t columns_;
    std::size_t max_length_;
    std::vector<Fragment> paths_;
};

}  // namespace tacit::ilp
