#include "policy/search/routine_rules.hpp"

#include <algorithm>

#include "policy/evidence/circles.hpp"
#include "policy/evidence/sureness.hpp"
#include "policy/search/placement.hpp"
#include "policy/search/remainder.hpp"

namespace tacit::policy {
namespace {

using ilp::Body;
using places::Habit;
using places::Habits;

/// Writes one circle's habits as rules.
class Writer {
public:
    Writer(const Circle& circle, const Problem& problem, RequestTable& table,
           const ilp::Labels& labels)
        : circle_(circle), problem_(problem), table_(table), labels_(labels) {}

    void write(const Habits& habits, ilp::Theory& theory) {
        std::set<Term> barred;
        std::vector<Body> exceptions;
        for (const Habit& habit : habits) {
            if (habit.rule.allows) continue;
            if (habit.member) {
                barred.insert(subject_at(*habit.member));
            } else {
                exceptions.push_back(within({}, habit.rule.cuboid, table_));
            }
        }
        for (const Habit& habit : habits) {
            if (!habit.rule.allows) continue;
            const Body who = habit.member ? named({subject_at(*habit.member)}) : whole_circle();
            Body body = sparing(within(who, habit.rule.cuboid, table_), barred);
            const ilp::Bits leaks =
                table_.conditions().cover(body, ilp::Sense::rule) & labels_.negative;
            for (const Body& exception : exceptions) {
                if (table_.conditions().cover(exception, ilp::Sense::exception).intersects(leaks))
                    body = ilp::with(body, table_.unless(exception));
            }
            theory.push_back(std::move(body));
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

    /// The conditions that name the circle's permission, with these on the subject.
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

    /// An answer about the circle, or answers about two members, speak for their classes, unless
    /// those have subclasses.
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
        const bool is_whole =
            answered.size() > 1 || std::ranges::any_of(circle_.rows, [&](std::size_t row) {
                return is_about_circle(problem_.cases[row], problem_);
            });
        return is_whole && !classes.empty() ? asking(classes) : named(answered);
    }

    /// The body without the `barred`, and without anyone of another circle who was denied within
    /// it.
    Body sparing(const Body& body, std::set<Term> barred) {
        const ilp::Bits covered = table_.conditions().cover(body, ilp::Sense::rule);
        for (const std::size_t row : (covered & labels_.negative).rows()) {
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
    const Problem& problem_;
    RequestTable& table_;
    const ilp::Labels& labels_;
};

}  // namespace

Fit fit_routines(const Problem& problem) {
    const places::Routines routines(problem.whereabouts.places, problem.cuboids.named());
    const Thresholds thresholds = thresholds_for(problem);
    Fit fit{std::make_shared<Sample>(problem, Guide::routines)};
    const ilp::Labels labels = labels_of(problem, *fit.sample);
    for (const Circle& circle : circles_of(problem)) {
        if (problem.deadline.has_passed()) break;
        const places::Beliefs beliefs =
            beliefs_about(circle, problem.whereabouts.fixes, routines, problem);
        Writer writer(circle, problem, fit.sample->table, labels);
        const Habits allowing = beliefs.best(thresholds.allow_above);
        writer.write(allowing, fit.allows);
        if (!thresholds.leave_doubt()) continue;
        Habits asking = beliefs.best(thresholds.deny_below, true);
        std::erase_if(asking, [&](const Habit& habit) {
            return (beliefs.allowed_by({habit}) & ~beliefs.allowed_by(allowing)).none();
        });
        writer.write(asking, fit.asks);
    }
    fit.allows = ranked(fit.allows, labels, problem, fit.sample->table);
    return fit;
}

}  // namespace tacit::policy
