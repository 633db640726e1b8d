#include "policy/likely_requests.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "policy/answer_model.hpp"

namespace tacit::policy {
namespace {

constexpr std::size_t requests_drawn = 2048;

/// The values that the cases or the knowledge have, and not those of held-out decisions alone.
Region known_to(const Problem& problem) {
    const RequestSpace& space = problem.language.space();
    Region region = space.whole();
    for (std::size_t field = 0; field < field_count; ++field) {
        std::vector<bool> answered(space.values(field).size());
        for (const Case& c : problem.cases) {
            if (c.point[field] != RequestSpace::missing) answered[c.point[field]] = true;
        }
        std::erase_if(region[field], [&](std::uint32_t position) {
            return position != RequestSpace::missing && !answered[position] &&
                   space.is_logged(field, position) &&
                   problem.language.hierarchy().parents(space.values(field)[position]).empty();
        });
    }
    return region;
}

/// A relation between two fields.
struct Relation {
    /// The cases that it holds of.
    ilp::Bits cases;
    /// Points with just those two fields, of which it holds.
    std::vector<Point> pairs;
    /// The share of all pairs that those are.
    double share;
};

/// The relations that hold of some case, the rarest first.
std::vector<Relation> relations_in(const Problem& problem, const Region& known) {
    constexpr std::size_t most_pairs = 1U << 14U;
    RequestTable cases(problem.language, problem.cuboids, points_of(problem.cases));
    std::map<ilp::Columns, RequestTable> tables;
    std::vector<Relation> relations;
    for (const ilp::Literal& literal : problem.language.relations()) {
        const auto id = cases.conditions().add({literal});
        if (!id || !cases.conditions()[*id].holds.any()) continue;
        const ilp::Columns columns = cases.conditions()[*id].columns;
        if (!tables.contains(columns)) {
            Region region = known;
            for (std::size_t axis = 0; axis < axis_count; ++axis) {
                if ((columns >> axis & 1U) == 0) region[axis] = {RequestSpace::missing};
            }
            tables.try_emplace(columns, problem.language, problem.cuboids,
                               points_of(region, most_pairs, problem.options.seed));
        }
        RequestTable& all = tables.at(columns);
        std::vector<Point> pairs;
        for (const std::size_t row : all.cover({*id}, ilp::Sense::rule, cases).rows())
            pairs.push_back(all.points()[row]);
        const double share =
            static_cast<double>(pairs.size()) / static_cast<double>(all.points().size());
        if (!pairs.empty())
            relations.push_back({cases.conditions()[*id].holds, std::move(pairs), share});
    }
    std::ranges::stable_sort(relations, {}, &Relation::share);
    return relations;
}

std::vector<Features> features_of(RequestTable& table) {
    const Language& language = table.language();
    std::vector<Features> features(table.points().size());
    std::uint32_t next = 0;
    for (std::size_t field = 0; field < field_count; ++field) {
        const auto values = language.space().values(field);
        std::vector<Features> by_value(values.size());
        for (const auto& [name, members] : language.tests().classes(field)) {
            for (const std::uint32_t member : members) by_value[member].push_back({next});
            ++next;
        }
        for (Features& own : by_value) own.push_back({next++});
        for (std::size_t row = 0; row < features.size(); ++row) {
            const std::uint32_t position = table.points()[row][field];
            if (position != RequestSpace::missing)
                std::ranges::copy(by_value[position], back_inserter(features[row]));
        }
    }
    std::map<Term, std::vector<ilp::ConditionId>> by_mode;
    for (ilp::ConditionId id = 0; id < table.conditions().size(); ++id) {
        const auto test = table.test_in(id);
        if (!test || test->kind == FieldTest::Kind::absent)
            by_mode[table.conditions()[id].literals.front().mode->goal].push_back(id);
    }
    // All the values of an attribute together say as much as one name.
    for (const auto& [goal, ids] : by_mode) {
        std::vector<Features> own(features.size());
        for (const ilp::ConditionId id : ids) {
            for (const std::size_t row : table.conditions()[id].holds.rows())
                own[row].push_back({next + id});
        }
        for (std::size_t row = 0; row < features.size(); ++row) {
            for (const Feature feature : own[row])
                features[row].push_back(
                    {feature.id, 1 / std::sqrt(static_cast<double>(own[row].size()))});
        }
    }
    return features;
}

/// For each subject, whether an allowed one shares its top branch: a class directly under a root,
/// or a root with no subclasses. The model may speak only for those.
std::vector<bool> vouched_subjects(const Problem& problem) {
    const Hierarchy& hierarchy = problem.language.hierarchy();
    const RequestSpace& space = problem.language.space();
    const auto allowed = allowed_values(problem.cases, space, subject_field);
    std::unordered_set<Term> branches;
    for (const Term subject : allowed) {
        for (const Term above : hierarchy.ancestors(subject)) {
            if (!hierarchy.parents(above).empty() || hierarchy.is_lowest_class(above))
                branches.insert(above);
        }
    }
    std::vector<bool> vouched;
    for (const Term subject : space.values(subject_field)) {
        vouched.push_back(hierarchy.parents(subject).empty() ||
                          std::ranges::any_of(hierarchy.ancestors(subject), [&](Term above) {
                              return branches.contains(above);
                          }));
    }
    return vouched;
}

}  // namespace

std::vector<Point> likely_requests(const Problem& problem) {
    const Region known = known_to(problem);
    const std::vector<Relation> relations = relations_in(problem, known);
    std::mt19937_64 random(problem.options.seed);
    std::vector<Point> points = sample_of(known, requests_drawn, problem.options.seed);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::size_t row = i % problem.cases.size();
        const auto relation = std::ranges::find_if(
            relations, [&](const Relation& one) { return one.cases.test(row); });
        const bool is_related = relation != relations.end();
        const Point& pair =
            is_related ? relation->pairs[random() % relation->pairs.size()] : points[i];
        const bool keeps_pair = random() % 2 == 0;
        for (std::size_t axis = 0; axis < axis_count; ++axis) {
            if (is_related && pair[axis] != RequestSpace::missing) {
                points[i][axis] = (keeps_pair ? problem.cases[row].point : pair)[axis];
            } else if (random() % 2 == 0) {
                points[i][axis] = problem.cases[row].point[axis];
            }
        }
    }
    return points;
}

Guesses guess_labels(const Problem& problem, RequestTable& table) {
    const std::vector<Features> features = features_of(table);
    std::vector<Answer> answers;
    for (std::size_t row = 0; row < problem.cases.size(); ++row) {
        const Case& c = problem.cases[row];
        answers.push_back({features[row], static_cast<double>(c.allows.size()),
                           static_cast<double>(c.denials.size())});
    }
    const std::vector<bool> vouched = vouched_subjects(problem);
    // The expected saving from allowing each likely request.
    std::vector<double> savings =
        chances_of_allow(answers, std::span(features).subspan(answers.size()));
    double most = ilp::negligible;
    for (double& saving : savings) {
        saving -= (1 - saving) * problem.options.leak_cost;
        most = std::max(most, std::abs(saving));
    }

    const ilp::Bits none(features.size());
    Guesses guesses{
        {none, none, none},
        most * static_cast<double>(answers.size()) / static_cast<double>(savings.size())};
    double owed = 0;
    for (std::size_t i = 0; i < savings.size(); ++i) {
        const std::size_t row = answers.size() + i;
        const std::uint32_t subject = table.points()[row][subject_field];
        if (savings[i] > 0 && subject != RequestSpace::missing && !vouched[subject]) continue;
        if ((owed += std::abs(savings[i])) < most) continue;
        owed -= most;
        (savings[i] > 0 ? guesses.labels.positive : guesses.labels.negative).set(row);
    }
    return guesses;
}

}  // namespace tacit::policy
