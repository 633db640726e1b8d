#pragma once

#include "ilp/induce.hpp"

namespace tacit::ilp {

/// One predicate to learn.
struct Lesson {
    /// `Name/Arity`.
    Term indicator;
    /// Its heads, with the body modes that can be run once the earlier lessons are learned.
    std::vector<Target> heads;
    /// Whether one of those modes calls the predicate of an earlier lesson.
    bool builds_on_others = false;

    [[nodiscard]] bool is_recursive() const;
};

struct Schedule {
    std::vector<Lesson> lessons;
    /// Why modes were left out.
    std::vector<std::string> warnings;
    /// Where targets may call each other in a circle: what was left out for that, and the lessons
    /// with every mode that is a plain call of a target.
    std::vector<std::string> circle_warnings;
    std::vector<Lesson> circle;
};

/// Orders the targets' predicates so that each comes after those that it may call. Where they may
/// call each other in a circle, the one declared first does without the rest.
[[nodiscard]] Schedule schedule(std::span<const Target> targets);

}  // namespace tacit::ilp
