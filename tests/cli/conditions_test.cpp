#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/sandbox.hpp"

using doctest::Contains;
using namespace tacit::testing;

namespace {

class Shop : public Sandbox {
public:
    Shop() {
        write("p.pl", R"(time_zone('Asia/Tokyo').
policy(allow, _, pay, _, R, _, C) :- matches(R, '/orders/{number}'), attribute(C, amount, A), A =< 20.
policy(allow, _, pay, _, _, _, C) :- attribute(C, boss, true).
policy(allow, X, read, _, R, _) :- matches(R, '/users/{name}/pay', [X]).
policy(allow, _, visit, _, _, _, C) :- between_dates(C, '2027-01-04', '2027-01-05').
policy(allow, _, call, _, _, _).
policy(deny, _, call, _, _, _, C) :- attribute(C, ip, A), \+ in_network(A, '10.1.0.0/16').
policy(allow, _, get, _, _, _).
policy(deny, _, get, _, R, _) :- matches(R, '/admin/**').
)");
    }

    [[nodiscard]] bool allows(const std::string& flags) const {
        const Run run = tacit("decide --kb p.pl " + flags);
        CHECK(run.err == "");
        return run.status == 0;
    }
    [[nodiscard]] std::string why(const std::string& flags) const {
        return tacit("decide --kb p.pl --explain " + flags).out;
    }
};

}  // namespace

TEST_CASE("an attribute that is missing or of the wrong type is unknown") {
    const Shop shop;
    const std::string order = "--action pay --resource /orders/7 ";
    CHECK(shop.allows(order + "--attribute amount=19.50"));
    CHECK_FALSE(shop.allows(order + "--attribute amount=20.01"));
    CHECK_FALSE(shop.allows(order));
    CHECK_FALSE(shop.allows(order + "--attribute amount=e"));
    CHECK(shop.allows(order + "--attribute amount=lots --attribute boss=TRUE"));
    CHECK(shop.allows("--action call --attribute ip=10.1.2.3"));
    CHECK_FALSE(shop.allows("--action call --attribute ip=10.2.2.3"));
    CHECK_FALSE(shop.allows("--action call --attribute ip=localhost"));
    CHECK_FALSE(shop.allows("--action call"));
    CHECK(shop.why("--action call").ends_with("the request gives no ip, which the rule tests\n"));
    CHECK(shop.why("--action call --attribute ip=me").c_str() == Contains("me is not an address"));
}

TEST_CASE("a pattern may tie a segment to the subject, and never trusts a path that may escape") {
    const Shop shop;
    CHECK(shop.allows("--subject 42 --action read --resource /users/42/pay"));
    CHECK_FALSE(shop.allows("--subject bo --action read --resource /users/al/pay"));
    CHECK_FALSE(shop.allows("--action read --resource /users/al/pay"));
    CHECK_FALSE(shop.allows("--subject .. --action read --resource /users/../pay"));
    CHECK(shop.allows("--action get --resource /public/a"));
    CHECK_FALSE(shop.allows("--action get --resource /admin/a/b"));
    CHECK_FALSE(shop.allows("--action get --resource /public/../admin/a"));
    CHECK_FALSE(shop.allows("--action get"));
}

TEST_CASE("dates are those of the policy's zone, and both are included") {
    const Shop shop;
    CHECK_FALSE(shop.allows("--action visit --time 2027-01-03T14:59:59Z"));
    CHECK(shop.allows("--action visit --time 2027-01-03T15:00:00Z"));
    CHECK(shop.allows("--action visit --time 2027-01-05T14:59:59Z"));
    CHECK_FALSE(shop.allows("--action visit --time 2027-01-05T15:00:00Z"));
    CHECK_FALSE(shop.allows("--action visit"));
}

TEST_CASE("tables and logs give the attributes that the policy tests") {
    const Shop shop;
    shop.write("r.csv",
               "action;resource;Amount;boss;ip\npay;/orders/1;19,50;;\npay;/orders/1;21,5;N/A;\n");
    const Run table = shop.tacit("decide --kb p.pl r.csv");
    CHECK(table.err == "");
    CHECK(table.out.ends_with("allow,p.pl:2\npay,/orders/1,\"21,5\",N/A,,deny,\n"));
    shop.write("r.json",
               R"({"decision_id":"1","input":{"action":"call","ip":"10.1.0.9"},"result":true})");
    const Run log = shop.tacit("decide --kb p.pl r.json");
    CHECK(log.out.ends_with("allow,p.pl:6\n"));
    CHECK(log.err.c_str() == Contains("nothing here gives the attribute \"amount\" or \"boss\""));
}

TEST_CASE("a workspace tells decisions apart by their attributes") {
    const Shop shop;
    REQUIRE(shop.tacit("init w --kb p.pl").status == 0);
    const std::string record = "-C w record --action pay --resource /orders/1 ";
    REQUIRE(shop.tacit(record + "--decision allow --attribute amount=5.0").status == 0);
    REQUIRE(shop.tacit(record + "--decision deny --attribute amount=50").status == 0);
    CHECK(shop.tacit(record + "--decision allow --attribute amount=5").out.c_str() ==
          Contains("nothing new"));
    CHECK(shop.tacit("-C w score").out.c_str() == Contains("decisions 2\naccuracy  1.0"));
    CHECK(shop.tacit("-C w suggest --json").out.c_str() != Contains("\"id\""));
}

TEST_CASE("a condition that cannot be meant is refused") {
    const Sandbox sandbox;
    const auto error = [&](const std::string& body) {
        sandbox.write("p.pl", "policy(deny, _, _, _, R, _, C) :- " + body + ", R \\== C.\n");
        return sandbox.tacit("decide --kb p.pl --subject a").err;
    };
    CHECK(error("matches(R, '/a/{id}')").c_str() == Contains("{id} is not a hole"));
    CHECK(error("matches(R, '/{name}/{name}', [_])").c_str() == Contains("one item for each hole"));
    CHECK(error("in_network(R, '10.1/16')").c_str() == Contains("is not a network"));
    CHECK(error("between_dates(C, '2027-02-30', '2027-03-01')").c_str() ==
          Contains("is not a date"));
    CHECK(error("between_dates(C, 2027-02-03, '2027-03-01')").c_str() == Contains("p.pl:1"));
}

TEST_CASE("the new conditions read as English") {
    const Shop shop;
    const std::string text = shop.tacit("repl --kb p.pl -g 'list_policy(english)'").out;
    for (const auto* const phrase :
         {"of the form /orders/{number}", "the amount is at most 20", "{name} is their name",
          "from 4 January 2027 to 5 January 2027", "the ip is not in 10.1.0.0/16"}) {
        CHECK(text.c_str() == Contains(phrase));
    }
}

TEST_CASE("a suggestion brings the closure that its rule needs, and knows just who gains") {
    const Sandbox sandbox;
    std::string knowledge;
    std::string log = "subject,resource,decision\n";
    for (int i = 1; i < 12; ++i) {
        knowledge += fmt::format("boss(e{0}, e{1}). filer(r{0}, e{0}).\n", i, i + 1);
        for (int other = 1; other < 12; ++other)
            log += fmt::format("e{},r{},{}\n", other, i, other > i ? "allow" : "deny");
    }
    sandbox.write("kb.pl", knowledge);
    sandbox.write("log.csv", log);
    REQUIRE(sandbox.tacit("init w --kb kb.pl").status == 0);
    REQUIRE(sandbox.tacit("-C w record log.csv").status == 0);
    const std::string shown = sandbox.tacit("-C w suggest").out;
    CHECK(shown.c_str() ==
          Contains("  Add a rule: Anyone can do anything with anything, if they are some boss "
                   "above the resource's filer.\n"));
    CHECK(shown.c_str() ==
          Contains("gains     e10, e11, e12, e2, e3, e4, e5, e6, e7, e8 and e9\n"));
    REQUIRE(sandbox.tacit("-C w accept " + shown.substr(0, shown.find(' '))).status == 0);
    CHECK(sandbox.tacit("-C w decide --subject e12 --resource r1").status == 0);
}

TEST_CASE("next week's log adds only what the patterns do not yet allow") {
    const Sandbox sandbox;
    const auto week = [&](const std::string& file, int first, const std::string& more) {
        std::string log = "subject,action,resource,decision\n" + more;
        for (int i = first; i < first + 12; ++i) log += fmt::format("app,get,/jobs/{},allow\n", i);
        sandbox.write(file, log);
    };
    week("one.csv", 100, "");
    week("two.csv", 200, "app,get,/health,allow\n");
    REQUIRE(sandbox.tacit("learn one.csv -o one.pl").status == 0);
    CHECK(sandbox.read("one.pl").c_str() == Contains("any new name"));
    const std::string added = sandbox.tacit("learn --kb one.pl two.csv").out;
    CHECK(added.ends_with("\npolicy(allow, app, get, _, '/health', _).\n"));
    CHECK(added.find("jobs") == std::string::npos);
}
