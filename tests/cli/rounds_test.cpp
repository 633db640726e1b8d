#include <doctest/doctest.h>

#include "support/diary.hpp"
#include "support/sandbox.hpp"

using namespace tacit::testing;
using doctest::Contains;

namespace {

class TwoFriends : public Sandbox {
public:
    TwoFriends() {
        write("train.csv", decisions(1));
        write("test.csv", decisions(2));
    }

    [[nodiscard]] Run rounds(const std::string& flags) const {
        return tacit("rounds train.csv --test test.csv --zone UTC " + flags);
    }

    static std::string decisions(unsigned seed) {
        const auto at = [](Spot spot) { return [=](Visit visit) { return visit.spot == spot; }; };
        return diary_header + diary({"ann"}, at(campus), 300, seed) +
               diary({"ben"}, at(home), 300, seed);
    }
};

}  // namespace

TEST_CASE_FIXTURE(TwoFriends, "rounds prints a row for each subject and round, and a summary") {
    const Run run = rounds("--rounds 4 --strategy one-rule-edit");
    CHECK(run.status == 0);
    CHECK(run.out.starts_with("subject,round,accuracy,rule_accuracy,kl,flips,rules\nann,1,"));
    CHECK(occurrences(run.out, "\n") == 1 + 2 * 4);
    CHECK(run.out.c_str() == Contains("\nann,4,1.0000,1.0000,0.0000,0.0000,1\nben,1,"));
    CHECK(run.out.ends_with("\nben,4,1.0000,1.0000,0.0000,0.0000,1\n"));
    CHECK(run.err.c_str() == Contains("mean KL"));
    CHECK(run.err.ends_with("1.000     1.000    1.0\n"));
}

TEST_CASE_FIXTURE(TwoFriends, "rounds plays and plots every strategy unless one is named") {
    const Run run = rounds("--rounds 3 --plot plot.svg");
    CHECK(run.out.c_str() == Contains(",rules,strategy\n"));
    const std::string plot = read("plot.svg");
    CHECK(plot.c_str() == Contains("mean of 2 subjects"));
    for (const std::string name :
         {"new-each-round", "max-matched-kl", "random-matched-kl", "max-matched-weighted-kl",
          "random-matched-weighted-kl", "one-rule-edit"}) {
        CAPTURE(name);
        CHECK(occurrences(run.out, "," + name + "\n") == 2 * 3);
        CHECK(occurrences(run.err, "\n" + name + " ") == 1);
        CHECK(occurrences(plot, " " + name + "</text>") == 1);
    }
}

TEST_CASE_FIXTURE(TwoFriends, "rounds depends on the seed, and not on the number of threads") {
    const std::string flags = "--rounds 5 --strategy random-matched-weighted-kl ";
    const std::string alone = rounds(flags + "--jobs 1").out;
    CHECK(rounds(flags + "--jobs 3").out == alone);
    CHECK(rounds(flags + "--seed 1").out != alone);
}

TEST_CASE_FIXTURE(TwoFriends, "rounds takes the decisions in order of time, not of the file") {
    write("train.csv", diary_header +
                           "allow,ann,2025-04-08T09:00Z,48.2,16.4\n"
                           "deny,ann,2025-04-07T09:00Z,48.3,16.4\n");
    write("test.csv", diary_header + "allow,ann,2025-04-15T09:00Z,48.2,16.4\n");
    const std::string rows = rounds("--rounds 2 --strategy new-each-round").out;
    CHECK(rows.c_str() == Contains("\nann,1,0.0000,"));
    CHECK(rows.c_str() == Contains("\nann,2,1.0000,"));
}

TEST_CASE_FIXTURE(TwoFriends, "rounds gives the same rows as JSON") {
    CHECK(rounds("--rounds 2 --strategy one-rule-edit --json").out.c_str() ==
          Contains(R"("subject": "ben", "round": 2, "accuracy": 1.0,)"));
}

TEST_CASE_FIXTURE(TwoFriends, "rounds warns of a subject who is in one file only") {
    write("test.csv", decisions(2) + "allow,cy,2025-04-15T09:00Z,48.2,16.4\n");
    const Run run = rounds("--rounds 1 --strategy one-rule-edit");
    CHECK(run.status == 0);
    CHECK(run.err.starts_with("train.csv: warning: leaving out cy"));
    CHECK(occurrences(run.out, "\ncy,") == 0);
}

TEST_CASE_FIXTURE(TwoFriends, "rounds refuses what it cannot play, and overwrites no input") {
    for (const auto* flags :
         {"--rounds 0", "--rounds 1001", "--strategy best", "--plot test.csv", "-o train.csv"}) {
        CAPTURE(flags);
        CHECK(rounds(flags).status == 2);
    }
    CHECK(read("test.csv") == decisions(2));
    write("test.csv", diary_header + "allow,ann,2025-04-15T09:00Z,,\n");
    CHECK(rounds("").err.starts_with("test.csv:2: error: the experiment needs"));
    write("test.csv", diary_header + "allow,cy,2025-04-15T09:00Z,48.2,16.4\n");
    CHECK(rounds("").err.c_str() == Contains("shares no subject"));
}
