#include "policy/routine_rules.hpp"

#include <algorithm>

#include "policy/circles.hpp"
#include "policy/cuboid_caution.hpp"
#include "policy/sureness.hpp"

namespace tacit::policy {
namespace {

using ilp::Body;
using places::Habit;
using places::Habits;

/// Writes one circle's habits as rules.
class Writer {
public:
    Writer(const Circle& circle, Attempt& attempt)
        : circle_(circle), attempt_(attempt), table_(attempt.table()) {}

    /// A rule whose hole would take away what the policy already grants is left out.
    void write(const Habits& habits, ilp::Theory& theory) {
        std::set<Term> barred;
        std::vector<Body> holes;
        for (const Habit& habit : habits) {
            if (habit.rule.allows) continue;
            if (habit.member) {
                barred.insert(subject_at(*habit.member));
            } else {
                holes.push_back(within({}, habit.rule.cuboid, table_));
            }
        }
        for (const Habit& habit : habits) {
            if (!habit.rule.allows) continue;
            const Body who = habit.member ? named({subject_at(*habit.member)}) : whole_circle();
            ilp::Rule rule{sparing(within(who, habit.rule.cuboid, table_), barred)};
            std::ranges::copy_if(holes, back_inserter(rule.exceptions), [&](const Body& hole) {
                return carved(rule, hole).intersects(attempt_.labels().negative);
            });
            if (std::ranges::none_of(rule.exceptions, [&](const Body& hole) {
                    return carved(rule, hole).intersects(attempt_.untouchable());
                }))
                theory.push_back(std::move(rule));
        }
    }

private:
    [[nodiscard]] Term subject_at(std::size_t position) const {
        const auto subjects = table_.language().space().values(subject_field);
        return position < subjects.size() ? subjects[position] : Term::variable(0);
    }

    [[nodiscard]] Term subject_of(std::size_t row) const {
        return subject_at(table_.points()[row][subject_field]);
    }

    ilp::Bits carved(const ilp::Rule& rule, const Body& hole) {
        return attempt_.conditions().cover(exception_body(rule, hole), ilp::Sense::exception);
    }

    /// The conditions that name the circle's matter, with these on the subject.
    Body asking(std::span<const FieldTest> tests) {
        Body body = table_.naming_all(circle_.rows.front());
        if (!subject_of(circle_.rows.front()).is_ground()) return body;
        std::erase_if(body, [&](ilp::ConditionId id) {
            return table_.conditions()[id].columns == ilp::Columns{1} << subject_field;
        });
        for (const FieldTest& test : tests) body = ilp::with(body, table_.condition(test));
        return body;
    }

    Body named(const std::set<Term>& subjects) {
        return asking(
            {{{subject_field, FieldTest::Kind::names, {subjects.begin(), subjects.end()}}}});
    }

    /// Answers about two members speak for their classes, unless those have subclasses.
    Body whole_circle() {
        std::set<Term> answered;
        for (const std::size_t row : circle_.rows) answered.insert(subject_of(row));
        const Language& language = table_.language();
        std::vector<FieldTest> classes;
        for (const Term name : circle_.classes) {
            if (language.hierarchy().is_lowest_class(name) &&
                language.tests().classes(subject_field).contains(name))
                classes.push_back({subject_field, FieldTest::Kind::classes, {name}});
        }
        return answered.size() > 1 && !classes.empty() ? asking(classes) : named(answered);
    }

    /// The body without the `barred`, and without anyone of another circle who was denied within
    /// it.
    Body sparing(const Body& body, std::set<Term> barred) {
        const ilp::Bits covered = attempt_.conditions().cover(body, ilp::Sense::rule);
        for (const std::size_t row : (covered & attempt_.labels().negative).rows()) {
            if (!std::ranges::binary_search(circle_.rows, row)) barred.insert(subject_of(row));
        }
        std::erase_if(barred, std::not_fn(&Term::is_ground));
        if (barred.empty()) return body;
        return ilp::with(
            body,
            table_.condition(
                {subject_field, FieldTest::Kind::names, {barred.begin(), barred.end()}, true}));
    }

    const Circle& circle_;
    Attempt& attempt_;
    RequestTable& table_;
};

}  // namespace

Fit fit_routines(std::shared_ptr<Attempt> attempt) {
    const Problem& problem = attempt->problem();
    const places::Routines routines(problem.whereabouts.places, problem.cuboids.named());
    const Thresholds thresholds = thresholds_for(problem);
    Fit fit{std::move(attempt)};
    for (const Circle& circle : circles_of(problem)) {
        if (problem.deadline.has_passed()) break;
        const places::Beliefs beliefs =
            beliefs_about(circle, problem.whereabouts.fixes, routines, problem);
        Writer writer(circle, *fit.attempt);
        const Habits allowing = beliefs.best(thresholds.allow_above);
        writer.write(allowing, fit.theory);
        if (!thresholds.leave_doubt()) continue;
        Habits asking = beliefs.best(thresholds.deny_below, true);
        std::erase_if(asking, [&](const Habit& habit) {
            return (beliefs.allowed_by({habit}) & ~beliefs.allowed_by(allowing)).none();
        });
        writer.write(asking, fit.asks);
    }
    return fit;
}

}  // namespace tacit::policy
