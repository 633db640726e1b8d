#include "policy/evidence/circles.hpp"

#include <algorithm>

namespace tacit::policy {

Point permission_of(Point point) {
    point[subject_field] = RequestSpace::missing;
    return without_context(point);
}

bool has_few_permissions(std::span<const Decision> decisions) {
    constexpr std::size_t few = 3;
    constexpr std::size_t decisions_a_permission = 8;
    std::set<decltype(Request::fields)> permissions;
    for (const Decision& decision : decisions) {
        auto fields = decision.request.fields;
        fields[subject_field].reset();
        permissions.insert(fields);
    }
    return permissions.size() <= std::max(few, decisions.size() / decisions_a_permission);
}

std::vector<Circle> circles_of(const Problem& problem, std::span<const Point> permissions) {
    const RequestSpace& space = problem.language.space();
    // A circle is known by its classes, or else by its one member.
    using Key = std::pair<std::vector<Term>, std::uint32_t>;
    const auto key_of = [&](std::uint32_t subject) {
        if (subject == RequestSpace::missing) return Key{{}, subject};
        const auto above =
            problem.language.hierarchy().parents(space.values(subject_field)[subject]);
        std::vector classes(above.begin(), above.end());
        std::ranges::sort(classes);
        return Key{classes, classes.empty() ? subject : 0};
    };
    std::map<Key, std::vector<std::uint32_t>> members;
    const Region whole = space.whole();
    for (const std::uint32_t subject : whole[subject_field])
        members[key_of(subject)].push_back(subject);

    std::map<std::pair<Key, Point>, std::vector<std::size_t>> rows;
    for (const auto& [key, own] : members) {
        for (const Point& permission : permissions) rows.try_emplace({key, permission});
    }
    for (std::size_t row = 0; row < problem.cases.size(); ++row) {
        const Point& point = problem.cases[row].point;
        rows[{key_of(point[subject_field]), permission_of(point)}].push_back(row);
    }
    std::vector<Circle> circles;
    circles.reserve(rows.size());
    for (auto& [about, own] : rows)
        circles.push_back({about.first.first, members[about.first], about.second, std::move(own)});
    return circles;
}

bool is_about_circle(const Case& c, const Problem& problem) {
    return std::ranges::any_of(c.decisions(), [&](std::size_t decision) {
        return problem.decisions[decision].circle.has_value();
    });
}

places::Beliefs beliefs_about(const Circle& circle, std::span<const places::Fix> fixes,
                              const places::Routines& routines, const Problem& problem) {
    std::vector<places::Answer> answers;
    for (const std::size_t row : circle.rows) {
        const Case& c = problem.cases[row];
        answers.push_back({{problem.cuboids.fix_at(c.point), c.wanted() == Effect::allow}});
        if (!is_about_circle(c, problem)) answers.back().member = c.point[subject_field];
    }
    return {routines, fixes, answers, problem.options.seed};
}

}  // namespace tacit::policy
