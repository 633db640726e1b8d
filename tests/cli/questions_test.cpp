// From a history and contacts alone: places, questions, and the rules that the answers give.

#include <doctest/doctest.h>

#include <set>

#include "support/diary.hpp"
#include "support/sandbox.hpp"

using doctest::Contains;
using namespace tacit::testing;

namespace {

/// Three weeks of someone who works on weekdays, goes to a gym on two evenings, and to a park at
/// weekends. Their two circles have no class in common.
class Commuter : public Sandbox {
public:
    Commuter() {
        std::string fixes = "time,lat,lon\n";
        for (int step = 0; step < 3 * 7 * 48; ++step) {
            Visit visit{home, step / 48 % 7, step % 48 / 2.0, step / 48 / 7};
            const auto during = [&](int from, int to) {
                return from <= visit.hour && visit.hour < to;
            };
            if (visit.day < saturday && during(9, 17)) visit.spot = campus;
            if ((visit.day == tuesday || visit.day == thursday) && during(18, 20))
                visit.spot = spot_at(1, 1);
            if (visit.day >= saturday && during(13, 17)) visit.spot = spot_at(-1, 1);
            fixes += fmt::format("{},{},{}\n", visit.time(), visit.spot.lat + step % 7 * 2e-5,
                                 visit.spot.lon);
        }
        write("fixes.csv", fixes);
        write("kb.pl",
              "is_a(mum, family). is_a(dad, family).\n"
              "is_a(ana, colleague). is_a(bo, colleague). is_a(cy, colleague).\n"
              "is_a(location, personal_data).\n");
        REQUIRE(tacit("init w --kb kb.pl --owner me --zone UTC").status == 0);
        run("record fixes.csv");
    }

    std::string run(std::string_view arguments) const {  // NOLINT(modernize-use-nodiscard)
        const Run done = tacit(fmt::format("-C w {}", arguments));
        REQUIRE_MESSAGE(done.status < 2, done.err);
        return done.out;
    }

    [[nodiscard]] std::string next_question() const {
        const std::string text = typed("q", "ask");
        const std::size_t start = text.find("May ");
        return text.substr(start, text.find(" [") - start);
    }

    std::string typed(std::string_view keys, std::string_view arguments) const {  // NOLINT
        return shell(fmt::format("echo {} | tr ' ' '\\n' | $TACIT -C w {}", keys, arguments)).out;
    }
};

}  // namespace

TEST_CASE("twenty consistent answers give the two rules that their owner had in mind" *
          doctest::test_suite("slow")) {
    const Commuter owner;
    std::set<std::string> asked;
    for (int i = 0; i < 20; ++i) {
        const std::string question = owner.next_question();
        CHECK_MESSAGE(asked.insert(question).second, question);
        CHECK(question.c_str() == Contains(" see where you are at "));
        const bool allows = question.starts_with("May family ") ||
                            question.starts_with("May any colleague see where you are at work ");
        owner.typed(allows ? "y" : "n", "ask --limit 1");
    }
    CHECK(owner.typed("q", "ask").c_str() == Contains("More answers would change little"));
    std::istringstream suggestions(owner.shell("$TACIT -C w suggest | grep -o '^s[0-9a-f]*'").out);
    for (std::string id; suggestions >> id;) owner.run("accept " + id);
    CHECK(owner.shell("$TACIT -C w export --to text | grep ' can ' | sort").out ==
          "Any colleague can see your location at work, on weekdays.\n"
          "Family can see your location.\n");
    CHECK(owner.run("suggest") == "There is nothing to suggest.\n");
}

TEST_CASE("listing questions uses none up, and a skipped one does not come back") {
    const Commuter owner;
    const std::string first = owner.next_question();
    owner.run("ask --json");
    CHECK(owner.next_question() == first);
    owner.typed("s", "ask --limit 1");
    CHECK(owner.run("ask --json --limit 300").find(first) == std::string::npos);
}

TEST_CASE("an answer can be corrected at once, or later") {
    const Commuter owner;
    const std::string first = owner.next_question();
    CHECK(owner.typed("y b n q", "ask").c_str() == Contains("Recorded 1 answer."));
    CHECK(owner.run("ask --again --json").c_str() == Contains("\"answer\":\"deny\""));
    CHECK(owner.typed("y", "ask --again").starts_with(first + " You said no."));
    CHECK(owner.run("ask --again --json").c_str() == Contains("\"answer\":\"allow\""));
    CHECK(owner.run("score --json").c_str() == Contains("\"decisions\": 1,"));
}

TEST_CASE("a decision counts as an answer only if its question was listed") {
    const Commuter owner;
    const Run listed = owner.shell(
        "$TACIT -C w ask --json --limit 1 >q.json; "
        "$TACIT -C w record --decision deny --subject ana --time 2025-04-08T10:01Z; "
        "$TACIT -C w ask --again --json >before; "
        "$TACIT -C w record q.json --column subject=subject --default decision=allow");
    REQUIRE_MESSAGE(listed.status == 0, listed.err);
    CHECK(owner.read("before").find("answer") == std::string::npos);
    CHECK(owner.run("ask --again --json").c_str() == Contains("\"answer\":\"allow\""));
}

TEST_CASE("places are found and named, and the owner's names are used from then on") {
    const Commuter owner;
    CHECK(owner.shell("$TACIT -C w places | cut -d' ' -f1").out == "home\nwork\nspot_1\nspot_2\n");
    owner.run("places --rename spot_2=gym");
    CHECK(owner.shell("$TACIT -C w places | grep -v proposed | cut -d' ' -f1").out == "gym\n");
    CHECK(owner.run("ask --json --limit 30").c_str() == Contains("where you are at gym on a T"));

    owner.write("w/policy.pl", owner.read("w/policy.pl") +
                                   "policy(allow, bo, _, _, _, _, C) :- inside(C, gym).\n");
    owner.run("places --rename \"gym=Jo's pool\"");
    CHECK(owner.read("w/policy.pl").find("gym") == std::string::npos);
    CHECK(owner.run("decide --subject bo --lat 48.2045 --lon 16.407") == "allow\n");
    CHECK(owner.tacit("-C w places --rename nowhere=x").status == 2);
    CHECK(owner.tacit("-C w places --rename \"home=Jo's pool\"").status == 2);
}
