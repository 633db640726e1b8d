// Files as people have them: compressed, in archives and in folders.

#include "support/owner.hpp"

using namespace tacit::testing;
using doctest::Contains;

namespace {

constexpr std::string_view two_decisions =
    "decision,subject,action\nallow,ann,read\ndeny,bob,read\n";

std::string served(std::string_view user) {
    return fmt::format("::1 - {} [02/Mar/2026:10:26:00 +0100] \"GET / HTTP/1.1\" 200 5\n", user);
}

}  // namespace

TEST_CASE("decisions and knowledge mean the same however they are packed") {
    const Sandbox sandbox;
    sandbox.write("d.csv", two_decisions);
    sandbox.write("staff.csv", "name,is_a\nann,nurse\n");
    sandbox.write("p.pl", "policy(allow, X, read, _, _, _) :- is_a(X, nurse).\n");
    REQUIRE(
        sandbox
            .shell(
                "gzip -k d.csv staff.csv p.pl && tar czf d.tgz d.csv && zip -q staff.zip staff.csv"
                " && zip -q d.zip d.csv && zip -q nested.zip d.tgz && cp d.csv.gz unnamed")
            .status == 0);
    const std::string plain = sandbox.tacit("score --kb staff.csv --kb p.pl d.csv").out;
    REQUIRE(plain.starts_with("decisions 2\naccuracy  1.0000"));
    for (const auto* const rest :
         {"staff.csv.gz d.csv.gz", "staff.zip d.zip", "staff.csv d.tgz", "staff.csv nested.zip",
          "staff.csv unnamed", "staff.csv - <d.zip"}) {
        CHECK_MESSAGE(sandbox.tacit(fmt::format("score --kb p.pl.gz --kb {}", rest)).out == plain,
                      rest);
    }
}

TEST_CASE("a folder of rotated logs is one log, and what is passed over is named") {
    const Sandbox sandbox;
    sandbox.write("logs/access.log", served("ann"));
    sandbox.write("logs/old/access.log.2", served("bob"));
    sandbox.write("logs/access.log.1", "");
    sandbox.write("logs/error.log", "[warn] \"low, on memory\n");
    sandbox.write("logs/.hidden", served("eve"));
    sandbox.write("none.pl", "");
    REQUIRE(
        sandbox.shell("gzip logs/old/* && ln -s .. logs/old/up && zip -qry logs.zip logs").status ==
        0);
    const Run run = sandbox.tacit("score --kb none.pl logs");
    CHECK(run.out.starts_with("decisions 2\n"));
    CHECK(run.out.c_str() == Contains("logs/old/access.log.2.gz:1: refusal: bob"));
    CHECK(run.err ==
          "logs/error.log: warning: passing over this file: it is in no format that tacit knows\n");
    CHECK(sandbox.tacit("score --kb none.pl logs.zip").out.starts_with("decisions 2\n"));
    CHECK(sandbox.shell("$TACIT decide --kb none.pl logs | wc -l").out == "3\n");
    CHECK(sandbox.tacit("decide --kb none.pl logs -o logs/access.log").status == 2);
    sandbox.write("logs/manifest.json", R"({"owner": "ops"})");
    CHECK(sandbox.tacit("score --kb none.pl logs").out.starts_with("decisions 2\n"));
    sandbox.write("logs/bad.csv", "decision,subject\nmaybe,ann\n");
    CHECK(sandbox.tacit("score --kb none.pl logs").err.starts_with("logs/bad.csv:2: error"));
}

TEST_CASE("a Takeout archive gives its history") {
    const Owner owner;
    owner.write("Takeout/archive_browser.html", "<html></html>");
    owner.write("Takeout/Zeitachse für mich/Settings.json", R"({"deviceSettings": []})");
    owner.write("Takeout/photo.jpg", std::string("\xFF\xD8\0\1", 4));
    REQUIRE(owner
                .shell("zip -qr empty.zip Takeout && cp '" TACIT_ROOT
                       "/tests/data/traces/clean_records.json' "
                       "Takeout/Z*/ && zip -qr takeout.zip Takeout")
                .status == 0);
    const Run run = owner.tacit("trace takeout.zip");
    CHECK(run.out == owner.tacit("trace Takeout/Z*/clean_records.json").out);
    CHECK(run.err.c_str() == Contains("für mich/Settings.json"));
    CHECK(owner.run("record takeout.zip") == "Recorded 3 positions.\n");
    CHECK(owner.tacit("trace empty.zip").err.c_str() == Contains("export Timeline"));
}

TEST_CASE("an archive that is damaged, too large or of the wrong kind is refused") {
    const Sandbox sandbox;
    sandbox.write("d.csv", two_decisions);
    sandbox.write("a.pl", "a(1).\n");
    sandbox.write("xl/worksheets/sheet1.xml", "<worksheet/>");
    for (const auto& [making, reading, cause] : {
             std::tuple{"gzip <d.csv | head -c 40 >f", "learn f", "cannot unpack it"},
             {"zip -q - d.csv | head -c 90 >f", "learn f", "cannot unpack it"},
             {"zip -qP secret - d.csv >f", "learn f", "assphrase"},
             {"zip -qr - xl >f", "learn f", "workbook"},
             {"zip -q - a.pl d.csv >f", "learn --kb f d.csv", "only one file"},
             {"cp d.csv f; for i in 1 2 3 4; do tar cf g f; mv g f; done", "learn f", "nested"},
             {"yes | head -c 10000000 | gzip >g; cat g g g g g g g g | gzip >f", "learn f",
              "500 times"},
         }) {
        const Run run = sandbox.shell(fmt::format("{}; $TACIT {}", making, reading));
        INFO(run.err);
        CHECK(run.status == 2);
        CHECK(run.err.find(cause) != std::string::npos);
    }
}

TEST_CASE("a table of fixes with a column named result is still a history") {
    const Owner owner;
    owner.write("fixes.csv", "time,lat,lon,result\n2025-03-04T08:00Z,52,4,sent\n");
    owner.write("answers.csv", "time,lat,lon,result\n2025-03-04T08:00Z,52,4,yes\n");
    CHECK(owner.run("record fixes.csv answers.csv") == "Recorded 1 decision and 1 position.\n");
}
