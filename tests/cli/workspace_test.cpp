// What a workspace holds, and how it is filled and emptied.

#include "support/owner.hpp"

using namespace tacit::testing;
using doctest::Contains;

TEST_CASE("a workspace is for its owner alone, and is not made over anything") {
    const Owner owner;
    CHECK(owner.shell("stat -c %a w w/*").out == "700\n600\n600\n600\n");
    CHECK(owner.tacit("init w").err.c_str() == Contains("a workspace already"));
    CHECK(owner.tacit("init .").err.c_str() == Contains("not empty"));
    owner.write("bad.pl", "p(.\n");
    CHECK(owner.tacit("init other --kb bad.pl").status == 2);
    CHECK_FALSE(owner.has("other"));
}

TEST_CASE("inside a workspace no command needs --kb") {
    const Owner owner("policy(allow, X, _, _, _, _) :- is_a(X, regFirm).\n");
    CHECK(owner.shell("mkdir w/notes; cd w/notes; $TACIT decide --subject zCars").out == "allow\n");
    CHECK(owner.tacit("suggest").err.c_str() == Contains("not in a workspace"));
}

TEST_CASE("a file recorded twice adds nothing, and does not overrule a later decision") {
    const Owner owner;
    owner.write("log.csv",
                "decision,subject,action,target,resource,purpose\n"
                "allow,zCars,read,me,location,pickup\nallow,qCabs,read,me,location,pickup\n");
    CHECK(owner.run("record log.csv") == "Recorded 2 decisions.\n");
    owner.decide("deny", "zCars");
    CHECK(owner.run("record log.csv").starts_with("Recorded nothing new."));
    CHECK(clauses(owner.run("learn")) == "policy(allow, qCabs, read, me, location, pickup).\n");
}

TEST_CASE("a later denial counts, though another file had the same bytes") {
    for (const auto* const later : {"wed.csv", "next/mon.csv", "mon.csv"}) {
        const Owner owner;
        const auto record = [&](const std::string& file, std::string_view effect) {
            owner.write(file, fmt::format("decision,subject\n{},zCars\n", effect));
            return owner.run("record " + file);
        };
        const bool overwritten = later == std::string("mon.csv");
        record("mon.csv", "deny");
        record(overwritten ? later : "tue.csv", "allow");
        CHECK(record(later, "deny") == "Recorded 1 decision. 1 reversed an earlier one.\n");
        CHECK(record("copy.csv", "allow").starts_with("Recorded nothing new."));
        CHECK(owner.run("record copy.csv --again").c_str() == Contains("1 reversed"));
    }
}

TEST_CASE("a copy of a file repeats only its last word on a request") {
    const Owner owner;
    owner.write("a.csv", "decision,subject\ndeny,zCars\nallow,zCars\n");
    owner.run("record a.csv");
    CHECK(owner.shell("cp a.csv b.csv; $TACIT -C w record b.csv")
              .out.starts_with("Recorded nothing"));
}

TEST_CASE("what is forgotten does not come back with its file") {
    const Owner owner;
    const std::string rows = "decision,subject\nallow,zebedee\nallow,mum\n";
    owner.write("d.csv", rows);
    owner.run("record d.csv");
    owner.run("forget --subject zebedee");
    CHECK(owner.attempt("record d.csv").err.c_str() ==
          Contains("1 decision that you had forgotten"));
    owner.write("grown.csv", rows + "allow,qCabs\n");
    CHECK(owner.run("record grown.csv").starts_with("Recorded 1 decision."));
    owner.write("sorted.csv", "subject,decision\nmum,allow\nzebedee,deny\nzebedee,allow\n");
    CHECK(owner.run("record sorted.csv").starts_with("Recorded nothing new."));
    CHECK(owner.run("record - <sorted.csv").starts_with("Recorded nothing new."));
    CHECK(owner.shell("grep -rl zebedee w").out.empty());
    CHECK(owner.run("record d.csv --again").starts_with("Recorded 1 decision."));

    const std::string fixes = "time,lat,lon\n2025-03-04T08:00Z,52,4\n2025-03-05T08:00Z,52,5\n";
    owner.write("h.csv", fixes);
    owner.run("record h.csv");
    owner.run("forget --from 2025-03-05T00:00Z --to 2025-04-01T00:00Z");
    owner.write("later.csv", fixes + "2025-03-06T08:00Z,52,6\n");
    CHECK(owner.run("record later.csv") == "Recorded 1 position. 1 had been recorded before.\n");
}

TEST_CASE("a forgotten period stays out of a file in another order, but a new denial counts") {
    const Owner owner;
    const std::string header = "decision,subject,time,lat,lon,amount\n";
    const std::string first = ",zed,2025-03-04T08:00Z,52,4.5,7\n";
    const std::string second = "allow,zed,2025-03-05T08:00Z,52,4.5,7\n";
    owner.write("a.csv", header + "allow" + first + second);
    owner.write("b.csv", header + second + "allow" + first);
    owner.write("c.csv", header + "deny" + first);
    owner.run("record a.csv --attributes");
    owner.run("forget --to 2025-03-04");
    CHECK(owner.run("record b.csv --attributes").starts_with("Recorded nothing new."));
    CHECK(owner.run("record c.csv --attributes") == "Recorded 1 decision.\n");
}

TEST_CASE("a forgotten name leaves the old versions, which still load") {
    const Owner owner;
    owner.write("w/policy.pl",
                "% Mary\n% O'Hara is a friend.\r\nis_a('Mary O''Hara', family).\n"
                "policy(deny, X, _, _, _, _) :- member(X, [eve, \"Mary O'Hara\"]).\n");
    owner.run("history");
    owner.write("w/policy.pl", "policy(allow, Mary O'Hara");
    owner.run("history");
    owner.write("w/policy.pl", "");
    owner.decide("allow", "\"Mary O'Hara\"");
    owner.run("accept " + owner.best_suggestion());
    owner.run("undo");
    CHECK(owner.run("forget --subject \"Mary O'Hara\"") == "Forgot 1 decision and 0 positions.\n");
    CHECK(owner.shell("grep -rl Hara w").out.empty());
    owner.run("undo --to 2");
    CHECK(owner.policy() ==
          "% (forgotten) is a friend.\r\nis_a('(forgotten)', family).\n"
          "policy(deny, X, _, _, _, _) :- member(X, [eve, '(forgotten)']).\n");
}

TEST_CASE("forgetting changes nobody else's name, and lets no undo lift a denial") {
    const std::string denial = "policy(deny, mum, _, _, _, ads).\n";
    const std::string others = "policy(allow, 'mum-in-law', _, _, _, _).\n";
    const Owner owner(denial + others + "policy(allow, mum, call, _, _, _).\n");
    owner.run("history");
    owner.write("w/policy.pl", others + "policy(allow, mum, see, _, _, _).\n");
    const std::string said = owner.run("forget --subject mum");
    CHECK(said.c_str() == Contains("w/policy.pl:2: mum can see anything."));
    CHECK(said.c_str() == Contains("w/knowledge.pl:5: mum is in family."));
    owner.run("undo");
    CHECK(owner.policy() == denial + others + "policy(allow, '(forgotten)', call, _, _, _).\n");
}

TEST_CASE("a change that is made exits 0, even if that cannot be printed") {
    const Owner owner;
    const Run run = owner.attempt("record --decision allow --subject zCars >/dev/full");
    CHECK(run.status == 0);
    CHECK(run.err.c_str() == Contains("the change is made"));
    CHECK(owner.attempt(fmt::format("accept {} >/dev/full", owner.best_suggestion())).status == 0);
    CHECK(owner.policy().c_str() == Contains("policy(allow"));
}

TEST_CASE("others may record while suggestions are sought, and what they forget is not stored") {
    const Owner owner;
    owner.decide("allow", "zebedee");
    const auto meanwhile = [&](std::string_view command) {
        owner.write("meanwhile.sh",
                    fmt::format("[ -e done ] || timeout 60 $TACIT -C w {} >done", command));
        return owner
            .shell(
                "rm -f done; $TACIT -C w repl -g \"tacit_folder:on_snapshot("
                "(shell('sh meanwhile.sh'), suggestions(All, []))), length(All, N), print(N)\"")
            .out;
    };
    CHECK(meanwhile("record --decision deny --subject shadyRides") == "1");
    CHECK(owner.read("done") == "Recorded 1 decision.\n");
    CHECK(meanwhile("forget --subject zebedee") == "0");
    CHECK(owner.shell("grep -rl zebedee w").out.empty());
}

TEST_CASE("a file with a bad row records none of its rows") {
    const Owner owner;
    owner.write("good.csv", "decision,subject\nallow,zCars\n");
    owner.write("bad.csv", "decision,subject\nallow,qCabs\nmaybe,mum\n");
    CHECK(owner.attempt("record good.csv bad.csv").err.c_str() == Contains("bad.csv:3"));
    CHECK(owner.attempt("score").err.c_str() == Contains("no decisions are recorded"));
}

TEST_CASE("a denial that the owner overrides at once is no negative example") {
    const Owner owner;
    owner.decide("deny", "zCars", "--time 2025-03-04T08:00:00Z");
    owner.decide("allow", "zCars", "--time 2025-03-04T08:00:30Z");
    CHECK(owner.run("score --json").c_str() == Contains("\"decisions\": 1,"));
}

TEST_CASE("a period takes its places from the history in the workspace") {
    const Owner owner;
    const std::string phone = TACIT_ROOT "/examples/phone/";
    owner.run(
        fmt::format("record '{0}week.csv' '{0}Timeline.json' --zone Europe/Amsterdam", phone));
    owner.run("accept " + owner.best_suggestion());
    const std::string ana = "decide --subject ana --time 2025-03-11T11:00 ";
    CHECK(owner.run(ana + "--lat 52.3402 --lon 4.8735") == "allow\n");
    CHECK(owner.run(ana + "--lat 52.3731 --lon 4.8622") == "deny\n");
}

TEST_CASE("what is forgotten leaves no byte behind") {
    const Owner owner;
    owner.decide("allow", "secretLover");
    owner.run("reject " + owner.best_suggestion());
    owner.decide("allow", "mum", "--time 2025-03-04T08:00Z");
    owner.decide("allow", "mum", "--time 2025-03-05T08:00Z");
    CHECK(owner.run("forget --subject secretLover") == "Forgot 1 decision and 0 positions.\n");
    CHECK(owner.shell("grep -rl secretLover w").out.empty());
    CHECK(owner.run("forget --to 2025-03-04 --from 2025-03-04").starts_with("Forgot 1 decision"));
    CHECK(owner.attempt("forget").status == 2);
    CHECK(owner.attempt("forget --subject ''").status == 2);
    CHECK(owner.run("score --json").c_str() == Contains("\"decisions\": 1,"));
}

TEST_CASE("a workspace of a newer format is refused untouched") {
    const Owner owner;
    // SQLite keeps user_version in bytes 60 to 63.
    REQUIRE(owner.shell("printf 'c' | dd of=w/tacit.db bs=1 seek=63 conv=notrunc; cp -r w kept")
                .status == 0);
    for (const auto* const command : {"record --decision allow --subject a", "suggest", "undo",
                                      "decide --subject a", "forget --subject a"}) {
        const Run run = owner.attempt(command);
        CHECK(run.status == 2);
        CHECK(run.err.c_str() == Contains("use a newer tacit"));
    }
    CHECK(owner.shell("diff -r w kept").status == 0);
}

TEST_CASE("a workspace of format 1 opens whole") {
    const Sandbox sandbox;
    REQUIRE(sandbox.shell("cp -r '" TACIT_ROOT "/tests/data/workspace-v1' w").status == 0);
    const auto output = [&](const std::string& command) {
        return sandbox.tacit("-C w " + command).out;
    };
    CHECK(output("score --json").c_str() == Contains("\"decisions\": 1346,"));
    CHECK(
        sandbox.shell("$TACIT -C w history --json | grep -o 'event\": *\"[a-z]*' | cut -d'\"' -f3")
            .out == "init\naccept\nhand\nreject\n");
    CHECK(output("suggest").find("Zoë") == std::string::npos);
    CHECK(output("accept sa930624").starts_with("Accepted"));
    CHECK(output("undo s783b55a").c_str() == Contains("may be suggested again"));
    CHECK(output("undo --to 1").starts_with("Restored version 1.\n"));
    CHECK(clauses(sandbox.read("w/policy.pl")) == "time_zone('Europe/Amsterdam').\n");
}

TEST_CASE("a workspace of format 2 opens whole, with its own predicates renamed") {
    const Sandbox sandbox;
    REQUIRE(sandbox.shell("cp -r '" TACIT_ROOT "/tests/data/workspace-v2' w").status == 0);
    const auto output = [&](const std::string& command) {
        return sandbox.tacit("-C w " + command).out;
    };
    const auto decides_as_before = [&] {
        CHECK(output("decide --subject bob --action call --target cy") == "allow\n");
        CHECK(output("decide --subject bob --action pay --attribute amount=20") == "allow\n");
        CHECK(output("decide --subject ann --action pay --attribute amount=20") == "deny\n");
        CHECK(output("decide --subject ann --action wave") == "allow\n");
        CHECK(output("decide --subject bob --action wave") == "deny\n");
    };
    decides_as_before();
    const std::string knowledge = sandbox.read("w/knowledge.pl");
    CHECK(knowledge.c_str() == Contains("% Who is absent from work.\n:- dynamic own_absent/1.\n"));
    CHECK(knowledge.c_str() == Contains("status(ann, absent)."));
    CHECK(output("score --json").c_str() == Contains("\"decisions\": 15,"));
    CHECK(
        sandbox.shell("$TACIT -C w history --json | grep -o 'event\": *\"[a-z]*' | cut -d'\"' -f3")
            .out == "init\nhand\nreject\naccept\nundo\n");

    const std::string suggested = "decide --subject fay --action read --resource minutes";
    CHECK(output("accept sea60f8f").starts_with("Accepted"));
    CHECK(output(suggested) == "allow\n");
    CHECK(output("suggest").find("Zoë") == std::string::npos);
    CHECK(output("undo --to 2").starts_with("Restored version 2.\n"));
    CHECK(output(suggested) == "deny\n");
    CHECK(output("undo --to 3").starts_with("Restored version 3.\n"));
    CHECK(output(suggested) == "allow\n");
    decides_as_before();

    sandbox.write("w/knowledge.pl", knowledge + "absent(bob).\n");
    CHECK(sandbox.tacit("-C w decide --subject bob").err.c_str() == Contains("rename yours"));
}

TEST_CASE("renaming takes a free name, and leaves the rest of a file as it was") {
    const Sandbox sandbox;
    REQUIRE(sandbox.shell("cp -r '" TACIT_ROOT "/tests/data/workspace-v1' w").status == 0);
    const auto with_name = [knowledge = sandbox.read("w/knowledge.pl")](std::string_view name) {
        return fmt::format(
            "\uFEFF% Zoë\r\nown_matches(b, b). {0}(a, a).\r\n{1}"
            "policy(allow, X, go, _, _, _) :- include({0}(a), [X], [_]), matches(X, a, []).\n",
            name, knowledge);
    };
    sandbox.write("w/knowledge.pl", with_name("matches"));
    CHECK(sandbox.tacit("-C w decide --subject a --action go").out == "allow\n");
    CHECK(sandbox.read("w/knowledge.pl") == with_name("own_own_matches"));
}

TEST_CASE("a crowd of format 1 opens whole") {
    const Sandbox sandbox;
    const Run run = sandbox.shell("cd '" TACIT_ROOT
                                  "/examples/assistant' && $TACIT learn --kb knowledge.pl "
                                  "answers.csv --crowd ../../tests/data/crowd-v1.json");
    CHECK(run.status == 0);
    CHECK(run.out.c_str() == Contains("the crowd mostly agrees"));
}

TEST_CASE("a workspace knows its owner, whom sentences address") {
    const Sandbox sandbox;
    sandbox.write("p.pl", "policy(allow, ana, see, 'Noor B', location, _).");
    CHECK(sandbox.tacit("init w --kb p.pl --owner 'Noor B'").status == 0);
    CHECK(sandbox.read("w/policy.pl").c_str() == Contains("policy_owner('Noor B')."));
    CHECK(sandbox.tacit("-C w export --to text").out == "ana can see your location.\n");
    CHECK(sandbox.tacit("init x --owner ' '").status == 2);
}
