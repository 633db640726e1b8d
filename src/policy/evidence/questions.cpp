#include "policy/evidence/questions.hpp"

#include <algorithm>

#include "policy/evidence/circles.hpp"
#include "policy/evidence/guesses.hpp"
#include "policy/evidence/likely_requests.hpp"
#include "policy/evidence/problem_storage.hpp"
#include "spacetime/geometry.hpp"

namespace tacit::policy {
namespace {

constexpr std::size_t names_weighed = 600;
constexpr std::size_t most_circles = 12;
constexpr std::size_t most_permissions = 3;
constexpr std::size_t most_skips = 100;

/// Requests whose answers bear on each other, and on no other topic's.
struct Topic {
    /// The likely ones, and then those that were skipped.
    std::vector<Request> requests;
    std::size_t likely;
    PosteriorCovariance covariance;
    /// For each likely request, a number that it shares with those that would be worded alike.
    std::vector<std::size_t> wordings;
    /// Those that are not to be asked.
    std::set<std::size_t> closed;
    /// Whom to name in turn, if the requests are about a circle.
    std::vector<Term> turns;
    /// For each likely request, the named place that it is at; and those that are still to be asked
    /// about.
    std::vector<const places::Place*> sites;
    std::set<const places::Place*> due;

    [[nodiscard]] bool is_due(std::size_t i) const {
        return !due.empty() && due.contains(sites[i]);
    }

    /// An answer to a skipped question is taken as had, lest its neighbours be asked instead.
    void pass_over_skipped() {
        for (std::size_t i = likely; i < requests.size(); ++i) covariance.settle(i);
    }
};

Point names_of(const Request& request, const RequestSpace& space) {
    return space.point_of({request.fields, {}});
}

bool is_own(const Request& request) {
    const auto subject = request.fields[subject_field];
    return subject && subject == request.fields[target_field];
}

std::vector<Point> requests_to_weigh(const Problem& problem, const Agenda& agenda) {
    if (!problem.cases.empty() || problem.options.crowd)
        return likely_requests(problem, names_weighed);
    const RequestSpace& space = problem.language.space();
    Region region = space.whole();
    std::vector<Point> points;
    for (const Request& permission : agenda.permissions) {
        const Point point = names_of(permission, space);
        for (std::size_t field = subject_field + 1; field < field_count; ++field)
            region[field] = {point[field]};
        std::ranges::copy(
            points_of(region, 1 + names_weighed / agenda.permissions.size(), points.size()),
            back_inserter(points));
    }
    return points;
}

Topic topic_of_names(const Problem& problem, const Agenda& agenda) {
    const RequestSpace& space = problem.language.space();
    std::vector<Point> likely = requests_to_weigh(problem, agenda);
    std::erase_if(likely, [&](const Point& point) { return is_own(space.request_at(point)); });
    const std::size_t count = std::min(likely.size(), 2 * names_weighed);

    std::vector<Point> points = points_of(problem.cases);
    std::vector<Request> requests;
    std::vector<std::size_t> wordings;
    std::set<std::size_t> closed;
    for (const Point& point : points) closed.insert(PointHash()(without_context(point)));
    for (std::size_t i = 0; i < count; ++i) {
        points.push_back(likely[i * likely.size() / count]);
        requests.push_back(space.request_at(points.back()));
        wordings.push_back(PointHash()(without_context(points.back())));
    }
    for (const Request& skipped : agenda.skipped) {
        closed.insert(PointHash()(names_of(skipped, space)));
        if (requests.size() == count + most_skips) continue;
        points.push_back(names_of(skipped, space));
        requests.push_back(skipped);
    }
    RequestTable table(problem.language, problem.cuboids, std::move(points));
    const Regression regression(problem, table);
    return {std::move(requests), count,
            posterior_covariance(regression.prior, regression.answers, regression.requests),
            std::move(wordings), std::move(closed)};
}

/// The places that hold the fix, with its day and hour.
std::size_t wording_of(const places::Fix& fix, std::span<const places::Place> known) {
    std::size_t key = fix.time ? 1 + fix.time->day * 24 + fix.time->minute / 60 : 0;
    for (const places::Place& place : known) {
        if (!place.is_area)
            key = logic::mix(key, int{fix.position && place.box.contains(*fix.position)});
    }
    return key;
}

/// The smallest place that holds the position, if that has a name.
const places::Place* site_of(const std::optional<spacetime::Position>& position,
                             std::span<const places::Place> known) {
    const places::Place* site = nullptr;
    for (const places::Place& place : known) {
        if (!place.is_area && position && place.box.contains(*position) &&
            (site == nullptr || spacetime::volume({place.box}) < spacetime::volume({site->box})))
            site = &place;
    }
    return site != nullptr && site->is_named() ? site : nullptr;
}

/// The likely moments, after one in each named place that has none.
std::vector<spacetime::Context> moments_to_ask(const Whereabouts& whereabouts) {
    std::set<const places::Place*> visited{nullptr};
    for (const spacetime::Context& moment : whereabouts.moments)
        visited.insert(site_of(moment.position, whereabouts.places));
    std::vector<spacetime::Context> moments;
    for (const places::Place& place : whereabouts.places) {
        const spacetime::Position centre = centre_of(place.box);
        if (!visited.insert(site_of(centre, whereabouts.places)).second) continue;
        // A question is known by its time, so no two share one.
        auto time = whereabouts.moments.front().time;
        if (time) *time += std::chrono::seconds(1 + moments.size());
        moments.push_back({centre, time});
    }
    moments.insert(moments.end(), whereabouts.moments.begin(), whereabouts.moments.end());
    return moments;
}

/// The circle's members, from the one about whom least has been answered.
std::vector<Term> turns_in(const Circle& circle, const Problem& problem) {
    const RequestSpace& space = problem.language.space();
    std::map<std::uint32_t, std::size_t> answers;
    for (const std::size_t row : circle.rows) ++answers[problem.cases[row].point[subject_field]];
    std::vector<std::uint32_t> members = circle.members;
    std::ranges::stable_sort(members, {}, [&](std::uint32_t member) { return answers[member]; });
    std::vector<Term> turns;
    for (const std::uint32_t member : members) {
        Point point = circle.permission;
        point[subject_field] = member;
        if (member != RequestSpace::missing && !is_own(space.request_at(point)))
            turns.push_back(space.values(subject_field)[member]);
    }
    return turns;
}

Topic topic_of_circle(const Circle& circle, const places::Routines& routines,
                      std::span<const spacetime::Context> moments, const Problem& problem,
                      const Agenda& agenda) {
    const RequestSpace& space = problem.language.space();
    const std::span known = problem.whereabouts.places;
    // The skipped take the place of the last of the likely fixes.
    std::vector<Request> skipped;
    std::set<std::size_t> closed;
    std::set<const places::Place*> due;
    for (const places::Place& place : known) due.insert(&place);
    const auto close = [&](const places::Fix& fix) {
        closed.insert(wording_of(fix, known));
        due.erase(site_of(fix.position, known));
    };
    for (const Request& request : agenda.skipped) {
        const Point point = names_of(request, space);
        if (permission_of(point) != circle.permission ||
            std::ranges::count(circle.members, point[subject_field]) == 0)
            continue;
        close(places::fix_of(request.context, problem.options.zone));
        if (skipped.size() < most_skips) skipped.push_back(request);
    }
    for (const std::size_t row : circle.rows)
        close(problem.cuboids.fix_at(problem.cases[row].point));

    const std::size_t count =
        std::min(moments.size(), places::Beliefs::most_fixes - skipped.size());
    std::vector<Request> requests;
    std::vector<places::Fix> fixes;
    std::vector<std::size_t> wordings;
    std::vector<const places::Place*> sites;
    for (const spacetime::Context& moment : moments.first(count)) {
        requests.push_back({space.request_at(circle.permission).fields, moment});
        fixes.push_back(places::fix_of(moment, problem.options.zone));
        wordings.push_back(wording_of(fixes.back(), known));
        sites.push_back(site_of(moment.position, known));
    }
    for (const Request& request : skipped) {
        requests.push_back(request);
        fixes.push_back(places::fix_of(request.context, problem.options.zone));
    }
    const places::Beliefs beliefs = beliefs_about(circle, fixes, routines, problem);
    std::vector<double> shares;
    for (const auto& votes : beliefs.votes())
        shares.push_back(static_cast<double>(votes.count()) / places::policies_drawn);
    const auto covariance = [&](std::size_t one, std::size_t other) {
        const auto both = (beliefs.votes()[one] & beliefs.votes()[other]).count();
        return (1 - 4 * places::slip_rate) *
               (static_cast<double>(both) / places::policies_drawn - shares[one] * shares[other]);
    };
    return {std::move(requests),
            count,
            PosteriorCovariance(beliefs.chances(), covariance),
            std::move(wordings),
            std::move(closed),
            turns_in(circle, problem),
            std::move(sites),
            std::move(due)};
}

/// The agenda's permissions, or else those most often decided.
std::vector<Point> chief_permissions(const Problem& problem, const Agenda& agenda) {
    std::map<Point, std::size_t> counts;
    for (const Request& permission : agenda.permissions)
        counts[names_of(permission, problem.language.space())] = problem.cases.size();
    for (const Case& c : problem.cases) {
        if (agenda.permissions.empty() || c.point[context_axis] != RequestSpace::missing)
            ++counts[permission_of(c.point)];
    }
    std::vector<Point> permissions;
    permissions.reserve(counts.size());
    for (const auto& [permission, count] : counts) permissions.push_back(permission);
    std::ranges::stable_sort(permissions, std::greater(),
                             [&](const Point& of) { return counts[of]; });
    permissions.resize(std::min(permissions.size(), most_permissions));
    return permissions;
}

std::vector<Topic> topics_of_circles(const Problem& problem, const Agenda& agenda) {
    const std::vector<Point> permissions = chief_permissions(problem, agenda);
    std::vector<Circle> circles = circles_of(problem, permissions);
    std::erase_if(circles, [&](const Circle& circle) {
        const bool has_subjects = problem.language.space().is_given(subject_field);
        return std::ranges::count(permissions, circle.permission) == 0 ||
               (has_subjects && turns_in(circle, problem).empty());
    });
    std::ranges::stable_sort(circles, {}, [](const Circle& circle) { return circle.rows.size(); });
    circles.resize(std::min(circles.size(), most_circles));
    const places::Routines routines(problem.whereabouts.places, problem.cuboids.named());
    const std::vector<spacetime::Context> moments = moments_to_ask(problem.whereabouts);
    std::vector<Topic> topics;
    topics.reserve(circles.size());
    for (const Circle& circle : circles)
        topics.push_back(topic_of_circle(circle, routines, moments, problem, agenda));
    return topics;
}

std::optional<Question> take_best(std::span<Topic> topics) {
    Topic* best = nullptr;
    std::size_t index = 0;
    double most = -1;
    for (Topic& topic : topics) {
        for (std::size_t i = 0; i < topic.likely; ++i) {
            if (topic.closed.contains(topic.wordings[i])) continue;
            const double worth =
                int{topic.is_due(i)} + topic.covariance.worth(i, topic.likely) /
                                           static_cast<double>(topic.likely * topics.size());
            if (worth > most) std::tie(best, index, most) = std::tuple(&topic, i, worth);
        }
    }
    if (best == nullptr) return std::nullopt;
    best->covariance.settle(index);
    best->closed.insert(best->wordings[index]);
    if (best->is_due(index)) best->due.erase(best->sites[index]);
    Question question{best->requests[index], most};
    if (std::vector<Term>& turns = best->turns; !turns.empty()) {
        question.request.fields[subject_field] = turns.front();
        std::rotate(turns.begin(), turns.begin() + 1, turns.end());
    }
    return question;
}

}  // namespace

std::vector<Question> next_questions(std::span<const Decision> decisions, const Agenda& agenda,
                                     Knowledge& knowledge, const LearnOptions& options,
                                     std::size_t count) {
    std::vector<Request> others = agenda.contacts;
    others.insert(others.end(), agenda.permissions.begin(), agenda.permissions.end());
    others.insert(others.end(), agenda.skipped.begin(), agenda.skipped.end());
    std::vector<Decision> bare(decisions.begin(), decisions.end());
    for (Decision& decision : bare) decision.request.attributes = {};
    const ProblemStorage storage(bare, knowledge, options, others);
    const Problem& problem = storage.problem();

    const bool is_placed = !problem.whereabouts.moments.empty() && has_few_permissions(decisions) &&
                           (problem.cuboids.are_relevant() || !options.crowd);
    std::vector<Topic> topics;
    if (is_placed) {
        topics = topics_of_circles(problem, agenda);
    } else {
        topics.push_back(topic_of_names(problem, agenda));
    }
    for (Topic& topic : topics) topic.pass_over_skipped();
    std::vector<Question> questions;
    while (questions.size() < count) {
        const auto question = take_best(topics);
        if (!question) break;
        questions.push_back(*question);
    }
    return questions;
}

}  // namespace tacit::policy
