// Floors for the learner on generated logs of each kind. A policy is judged on every request.

#include <doctest/doctest.h>

#include <random>

#include "learning.hpp"

namespace {

using namespace tacit::testing;

/// Knowledge, and every request over it with its right answer.
struct Truth {
    std::string background;
    std::vector<std::pair<std::string, bool>> requests;
};

/// The percentages of the allowed and of the denied requests that a log has, and of its wrong
/// labels.
struct Logging {
    unsigned allows = 80;
    unsigned denials = 10;
    unsigned slips = 0;
};

struct Figures {
    double recall;
    std::size_t wrong_grants = 0;
    std::size_t rules;
    std::size_t refusals;
    std::string text;
};

Figures measured(const Truth& truth, Logging logging,
                 const tacit::policy::LearnOptions& options = {}) {
    std::mt19937 random(1);
    std::string log;
    for (const auto& [request, is_allowed] : truth.requests) {
        if (random() % 100 < (is_allowed ? logging.allows : logging.denials))
            log += (is_allowed != (random() % 100 < logging.slips) ? "allow " : "deny ") + request +
                   ";";
    }
    Learning policy(truth.background, log, options);
    Figures figures{.rules = policy.learned().rules.size(),
                    .refusals = policy.learned().refusals.size(),
                    .text = policy.text()};
    double allowed = 0;
    double found = 0;
    for (const auto& [request, is_allowed] : truth.requests) {
        const bool is_granted = policy.allows(request);
        allowed += is_allowed ? 1 : 0;
        found += is_allowed && is_granted ? 1 : 0;
        figures.wrong_grants += !is_allowed && is_granted ? 1 : 0;
    }
    figures.recall = found / allowed;
    return figures;
}

/// Each order has an author, so that there are chains of relations which hold by coincidence.
Truth firm() {
    constexpr unsigned users = 48;
    std::mt19937 random(2);
    Truth truth;
    for (unsigned u = 0; u < users; ++u)
        truth.background +=
            fmt::format("position(u{0}, p{1}). tenant(u{0}, t{2}). site(u{0}, s{3}). ", u, u % 4,
                        u / 4 % 3, random() % 3);
    for (unsigned d = 0; d < 45; ++d) {
        const unsigned type = d % 3;
        const unsigned owner = random() % 3;
        const unsigned author = type == 0 ? random() % 12 * 4 + (d == 0 ? 1 : 0) : random() % users;
        truth.background += fmt::format("type(d{0}, k{1}). owner(d{0}, t{2}). author(d{0}, u{3}). ",
                                        d, type, owner, author);
        for (unsigned u = 0; u < users; ++u) {
            const bool is_tenant = u / 4 % 3 == owner;
            truth.requests.emplace_back(fmt::format("u{} edit - d{}", u, d),
                                        u % 4 == 0 && type == 0);
            truth.requests.emplace_back(fmt::format("u{} view - d{}", u, d),
                                        (is_tenant && type != 2) || u == author);
            truth.requests.emplace_back(fmt::format("u{} sign - d{}", u, d),
                                        u % 4 == 3 && type == 2 && is_tenant);
        }
    }
    return truth;
}

/// Classes two deep, with an exception under each rule.
Truth hierarchies() {
    Truth truth;
    for (int i = 0; i < 48; ++i)
        truth.background += fmt::format("is_a(u{0}, team{1}). is_a(r{0}, type{1}). ", i, i % 12);
    for (int i = 0; i < 12; ++i)
        truth.background +=
            fmt::format("is_a(team{0}, unit{1}). is_a(type{0}, area{1}). ", i, i % 3);
    for (int u = 0; u < 48; ++u) {
        for (int r = 0; r < 48; ++r) {
            truth.requests.emplace_back(fmt::format("u{} read - r{}", u, r),
                                        (u % 3 == 0 && r % 3 == 1 && r % 12 != 4) ||
                                            (u % 3 == 2 && u % 12 != 5 && r % 3 == 0));
        }
    }
    return truth;
}

}  // namespace

TEST_CASE("a clean log gives its rules back, with no coincidence and no refusal") {
    const Figures figures = measured(firm(), {});
    INFO(figures.text);
    CHECK(figures.wrong_grants == 0);
    CHECK(figures.recall >= 0.99);
    CHECK(figures.rules <= 5);
    CHECK(figures.refusals == 0);
}

TEST_CASE("a log of allows alone gives them back too") {
    const Figures figures = measured(firm(), {.denials = 0});
    INFO(figures.text);
    CHECK(figures.wrong_grants == 0);
    CHECK(figures.recall >= 0.98);
}

TEST_CASE("slips become no rules") {
    const Figures figures = measured(firm(), {.allows = 60, .denials = 50, .slips = 2});
    INFO(figures.text);
    CHECK(figures.wrong_grants <= 5);
    CHECK(figures.recall >= 0.96);
    CHECK(figures.rules <= 7);
}

TEST_CASE("a long log with much noise keeps its rules few") {
    const Figures figures = measured(firm(), {.allows = 100, .denials = 50, .slips = 12});
    INFO(figures.text);
    CHECK(figures.wrong_grants <= 10);
    CHECK(figures.recall >= 0.8);
    CHECK(figures.rules <= 6);
}

TEST_CASE("a third of a policy over classes shows the rest") {
    const Figures figures = measured(hierarchies(), {.allows = 35, .denials = 15});
    INFO(figures.text);
    CHECK(figures.wrong_grants == 0);
    CHECK(figures.recall >= 0.99);
    CHECK(figures.rules <= 3);
}

TEST_CASE("a few answers show most of it") {
    const Figures figures =
        measured(hierarchies(), {.allows = 12, .denials = 4}, {.representative = true});
    INFO(figures.text);
    CHECK(figures.wrong_grants <= 100);
    CHECK(figures.recall >= 0.8);
}

TEST_CASE("a site's busy folders become patterns, and nothing else does") {
    std::mt19937 random(3);
    Truth truth;
    for (int i = 0; i < 400; ++i) {
        std::string page;
        while (page.size() < 5) page += static_cast<char>('g' + random() % 20);
        truth.requests.emplace_back(
            fmt::format("- GET - /{}/{}/{}", i % 2 == 0 ? "blog" : "talks", page[0], page), true);
        truth.requests.emplace_back(fmt::format("- {} - /{}/{}", i % 2 == 0 ? "GET" : "PUT",
                                                i % 2 == 0 ? "admin" : "blog", page),
                                    false);
    }
    const Figures figures = measured(truth, {.allows = 50, .denials = 0});
    INFO(figures.text);
    CHECK(figures.wrong_grants == 0);
    CHECK(figures.recall == 1);
    CHECK(figures.rules == 1);
}

TEST_CASE("in a long chain of classes, the rule names the very class at which the answers change") {
    Truth truth;
    for (int i = 0; i < 300; ++i) {
        truth.background += fmt::format("is_a(c{1}, c{0}). is_a(u{0}, c{0}). ", i, i + 1);
        truth.requests.emplace_back(fmt::format("u{} read - r", i), i >= 102);
    }
    const Figures figures = measured(truth, {.allows = 100, .denials = 100});
    INFO(figures.text);
    CHECK(figures.text.find("c102") != std::string::npos);
    CHECK(figures.wrong_grants == 0);
    CHECK(figures.recall == 1);
    CHECK(figures.rules == 1);
}
