// The owner's loop: suggestions, and what may be done with one.

#include "support/owner.hpp"

using namespace tacit::testing;
using doctest::Contains;

namespace {

constexpr std::string_view firms_rule =
    "policy(allow, X, read, me, location, pickup) :- is_a(X, regFirm).\n";

constexpr std::string_view office_hours =
    "time_zone('UTC').\r\n\r\n"
    "% Mine!\r\n"
    "cuboid( shift,  anywhere,\tweekly([mon], 09:00, 12:00) ).  % mornings\r\n"
    "policy(allow, mum, _, _, _, _, C) :- /* only */ inside(C, shift).";

/// Allows mum on two Mondays from 9:00 to 14:00, and denies her for some hours around that.
void label_a_longer_shift(const Owner& owner) {
    owner.write("monday.csv",
                "decision,subject,from,to\ndeny,mum,2025-03-03 06:00,18:00\n"
                "allow,mum,2025-03-03 09:00,14:00\nallow,mum,2025-03-10 09:00,14:00\n");
    owner.run("record monday.csv");
}

}  // namespace

TEST_CASE("a suggestion keeps its id, says what it does, and changes nothing until accepted") {
    const Owner owner;
    const std::string before = owner.policy();
    owner.decide("allow", "zCars");
    owner.decide("allow", "qCabs");
    const std::string text = owner.run("suggest");
    CHECK(text.c_str() == Contains("Any regFirm can read me's location for pickup."));
    CHECK(text.c_str() == Contains("gains     aceTaxis, qCabs and zCars\n"));
    CHECK(text.c_str() == Contains("thin: 2 decisions about 2 subjects"));
    CHECK(owner.run("suggest") == text);
    CHECK(owner.policy() == before);

    const std::string id = owner.best_suggestion();
    CHECK(owner.run("suggest --json").c_str() == Contains(id.c_str()));
    owner.run("accept " + id);
    CHECK(clauses(owner.policy()) == std::string(firms_rule));
    CHECK(owner.attempt("accept " + id).err.c_str() == Contains("already does"));
    CHECK(owner.run("suggest --json") == "[]\n");
}

TEST_CASE("accepting retypes only what changes, and undo restores every byte") {
    const Owner owner(office_hours);
    label_a_longer_shift(owner);
    owner.run("accept " + owner.best_suggestion());
    std::string expected(office_hours);
    CHECK(owner.policy() == expected.replace(expected.find("12:00"), 5, "14:00"));
    owner.run("undo");
    CHECK(owner.policy() == std::string(office_hours));
}

TEST_CASE("a suggestion that a hand edit has made stale is refused, with the reason") {
    const Owner owner(office_hours);
    label_a_longer_shift(owner);
    const std::string accept = "accept " + owner.best_suggestion();
    const auto edited = [&](std::string_view from, std::string_view to) {
        std::string text(office_hours);
        owner.write("w/policy.pl", text.replace(text.find(from), from.size(), to));
        return owner.attempt(accept);
    };
    CHECK(edited("[mon]", "[tue]").err.c_str() == Contains("has since been edited or removed"));
    CHECK(edited("mum", "zCars").err.c_str() == Contains("zCars would now gain access"));
    CHECK(edited("Mine!", "Still mine.").status == 0);
}

TEST_CASE("a suggestion is refused once the knowledge gives it another impact") {
    const Owner owner("policy(allow, X, read, _, R, _) :- is_a(X, doctor), treats(X, R).\n");
    const std::string knowledge =
        "is_a(doctor, staff). is_a(nurse, staff). is_a(ann, doctor). is_a(bob, nurse).\n"
        "is_a(cy, nurse). is_a(dan, nurse). is_a(eve, nurse). ward(ann, a). ward(bob, b).\n"
        "ward(cy, c). holds(a, chart1). holds(b, chart2). holds(c, chart3). holds(d, chart4).\n"
        "treats(X, R) :- ward(X, W), holds(W, R).\n";
    owner.write("w/knowledge.pl", knowledge + "ward(dan, d).");
    owner.write("log.csv",
                "decision,subject,action,resource\nallow,ann,read,chart1\nallow,bob,read,chart2\n"
                "allow,cy,read,chart3\ndeny,bob,read,chart1\ndeny,cy,read,chart2\n");
    owner.run("record log.csv");
    CHECK(owner.run("suggest --limit 1").c_str() ==
          Contains("  dan\n              to read chart4\n  fixes"));
    const std::string accept = "accept " + owner.best_suggestion();
    const auto with = [&](const std::string& facts) {
        owner.write("w/knowledge.pl", knowledge + facts);
        return owner.attempt(accept);
    };
    CHECK(with("ward(dan, d). ward(eve, d).").err.c_str() == Contains("eve would now gain"));
    CHECK(with("").err.c_str() == Contains("dan would no longer gain"));
    CHECK(with("ward(dan, d). holds(d, diary).").err.c_str() == Contains("other requests"));
    CHECK(with("ward(dan, d). is_a(fay, porter).").status == 0);
}

TEST_CASE("where a rule cannot be analysed, a suggestion says at least, and why") {
    const Owner owner(
        "% Nobody is allowed yet.\n"
        "policy(deny, X, read, _, doc, _) :- level(X, L), L < 3.\n");
    owner.write("w/knowledge.pl",
                "level(ann, 1). level(bob, unknown). level(cy, 5). level(dan, 5).");
    owner.write("log.csv",
                "decision,subject,action,resource\nallow,cy,read,doc\nallow,dan,read,doc\n");
    owner.run("record log.csv");
    const std::string text = owner.run("suggest --limit 1");
    CHECK(text.c_str() == Contains("at least cy and dan\n"));
    CHECK(text.c_str() == Contains("policy.pl:2 cannot be analysed"));
    CHECK(owner.run("suggest --limit 1 --json").c_str() == Contains("\"exact\":false"));
}

TEST_CASE("a rejected suggestion does not return, nor a broader one, and denies nothing") {
    const Owner owner;
    owner.decide("allow", "zCars");
    owner.decide("allow", "qCabs");
    const std::string id = owner.best_suggestion();
    owner.run("reject " + id);
    owner.decide("allow", "shadyRides");
    const std::string others = owner.run("suggest --limit 20");
    CHECK(others.find("regFirm") == std::string::npos);
    CHECK(others.find("taxiFirm") == std::string::npos);
    CHECK(others.c_str() == Contains("member(X, [qCabs, shadyRides, zCars])"));
    CHECK(owner.run("score --json").c_str() == Contains("\"decisions\": 3,"));
    CHECK(owner.attempt("accept " + id).status == 2);
    owner.run("undo " + id);
    CHECK(owner.run("suggest").c_str() == Contains("is_a(X, taxiFirm)"));
}

TEST_CASE("a rule that the owner keeps overriding is narrowed, carved or deleted") {
    const Owner owner("policy(allow, X, read, me, location, pickup) :- is_a(X, taxiFirm).\n");
    owner.decide("allow", "zCars");
    owner.decide("allow", "qCabs");
    owner.decide("deny", "shadyRides");
    owner.run("accept " + owner.best_suggestion());
    CHECK(owner.attempt("score").status == 0);
    for (const auto* const firm : {"zCars", "qCabs", "aceTaxis"}) owner.decide("deny", firm);
    CHECK(owner.run("suggest --limit 1 --json").c_str() == Contains("\"delete\""));
}

TEST_CASE("a relation that facts state is not redefined to fit the decisions") {
    const Owner owner("policy(allow, X, read, _, R, _) :- author(R, X).\n");
    owner.write("w/knowledge.pl",
                "author(a, ann). team(a, red). team(ann, red). team(bob, red).\n"
                "author(b, cy). team(b, blue). team(cy, blue). team(dee, blue).\n");
    owner.write("log.csv",
                "decision,subject,action,resource\nallow,bob,read,a\nallow,dee,read,b\n"
                "deny,bob,read,b\ndeny,dee,read,a\ndeny,ann,read,b\ndeny,cy,read,a\n");
    owner.run("record log.csv");
    const std::string text = owner.run("suggest --limit 20");
    CHECK(text.c_str() == Contains("team(X, Team)"));
    CHECK(text.find("Define") == std::string::npos);
}

TEST_CASE("a policy that no longer loads can still be undone") {
    const Owner owner(firms_rule);
    owner.run("history");
    owner.write("w/policy.pl", "policy(allow, ");
    CHECK(owner.attempt("suggest").err.c_str() == Contains("policy.pl:1"));
    owner.run("undo");
    CHECK(owner.policy() == std::string(firms_rule));
    CHECK(owner.run("history --show 3") == "policy(allow, ");
}

TEST_CASE("a mixture strategy suggests a step at a time, and moves no accepted cuboid unasked") {
    const Sandbox sandbox;
    const Run run = sandbox.shell(R"sh(set -e; campus=')sh" TACIT_ROOT R"sh(/examples/campus'
        $TACIT init w --kb "$campus/knowledge.pl"; cd w
        step() { $TACIT suggest --strategy max-matched-weighted-kl | sed -n '1s/ .*//p'; }
        $TACIT record "$campus/week1.csv"; first=$(step); $TACIT accept $first; cp policy.pl ../kept
        $TACIT record "$campus/week2.csv"; [ "$(step)" != $first ]; cmp policy.pl ../kept)sh");
    INFO(run.err);
    CHECK(run.status == 0);
    CHECK(sandbox.read("kept").c_str() == Contains("inside(Context"));
}

TEST_CASE("ask poses questions about the owner's contacts, and records the answers") {
    const Owner owner;
    owner.decide("allow", "zCars");
    const Run run = owner.shell("printf 'what?\\nYes\\ns\\nn\\n' | $TACIT -C w ask --limit 3");
    CHECK(run.out.ends_with("Recorded 2 answers.\n"));
    CHECK(run.out.find("zCars") == std::string::npos);
    CHECK(owner.run("score --json").c_str() == Contains("\"decisions\": 3,"));
}

TEST_CASE("a suggestion keeps the denials that it would override, until the owner relents") {
    const Owner owner;
    std::string facts;
    std::string rows = "decision,subject,action,resource\n";
    for (int u = 0; u < 30; ++u) {
        facts += fmt::format("is_a(u{0}, staff). is_a(d{0}, doc).\n", u);
        for (int d = 0; d < 30; ++d)
            rows += fmt::format("{},u{},read,d{}\n", u == d ? "deny" : "allow", u, d);
    }
    owner.write("w/knowledge.pl", facts);
    owner.write("rows.csv", rows);
    owner.run("record rows.csv");
    CHECK(owner.run("suggest --limit 1").c_str() ==
          Contains("Keep 30 denials that this would override."));
    owner.run("accept " + owner.best_suggestion());
    CHECK(owner.attempt("score rows.csv").status == 0);

    const std::string request = " --subject u7 --action read --resource d7";
    for (int times = 0; times < 3; ++times)
        owner.run("record --decision allow --time 2100-01-0" + std::to_string(times + 1) +
                  "T10:00Z" + request);
    owner.run("accept " + owner.best_suggestion());
    CHECK(owner.attempt("decide" + request).status == 0);
    CHECK(occurrences(owner.policy(), "\nrefused(") == 29);
}

TEST_CASE("a list grows only by an item that has evidence with each item of the other lists") {
    const Owner owner(
        "policy(allow, X, A, me, location, pickup) :- member(X, [zCars, qCabs]), member(A, [read, "
        "track]).\n");
    owner.decide("allow", "mum");
    for (int accepted = 0; accepted < 3 && owner.run("suggest --json").size() > 4; ++accepted)
        owner.run("accept " + owner.best_suggestion());
    const std::string request =
        "decide --subject mum --target me --resource location --purpose pickup --action ";
    CHECK(owner.attempt(request + "read").status == 0);
    CHECK(owner.attempt(request + "track").status == 1);
    CHECK(owner.policy().c_str() == Contains("member(X, [zCars, qCabs])"));
}

TEST_CASE("no suggestion widens a right that leads to others to a class") {
    const Owner owner("policy(allow, zCars, list, shop, secrets, _).\n");
    for (const auto* subject : {"zCars", "qCabs"})
        owner.run(fmt::format(
            "record --decision allow --subject {} --action list --target shop --resource secrets",
            subject));
    const std::string text = owner.run("suggest");
    CHECK(text.c_str() == Contains("qCabs can list secrets"));
    CHECK(occurrences(text, "aceTaxis") == 0);
}
