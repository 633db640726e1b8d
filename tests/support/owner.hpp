#pragma once

#include <doctest/doctest.h>

#include "support/sandbox.hpp"

namespace tacit::testing {

/// Someone with a workspace, `w`, that knows two registered taxi firms and one that is not.
class Owner : public Sandbox {
public:
    explicit Owner(std::string_view policy = "") {
        write("firms.pl",
              "is_a(zCars, regFirm). is_a(qCabs, regFirm). is_a(aceTaxis, regFirm).\n"
              "is_a(regFirm, taxiFirm). is_a(shadyRides, taxiFirm).\n"
              "is_a(taxiFirm, contact). is_a(mum, family). is_a(family, contact).\n");
        REQUIRE(tacit("init w --kb firms.pl").status == 0);
        if (!policy.empty()) write("w/policy.pl", policy);
    }

    [[nodiscard]] Run attempt(std::string_view arguments) const {
        return tacit(fmt::format("-C w {}", arguments));
    }

    /// What a command prints. It must not exit 2.
    std::string run(std::string_view arguments) const {  // NOLINT(modernize-use-nodiscard)
        const Run done = attempt(arguments);
        INFO(arguments, ": ", done.err);
        REQUIRE(done.status < 2);
        return done.out;
    }

    void decide(std::string_view effect, std::string_view subject,
                std::string_view more = "") const {
        run(
            fmt::format("record --decision {} --subject {} --action read --target me "
                        "--resource location --purpose pickup {}",
                        effect, subject, more));
    }

    [[nodiscard]] std::string best_suggestion() const {
        const std::string text = run("suggest --limit 1");
        return text.substr(0, text.find(' '));
    }

    [[nodiscard]] std::string policy() const { return read("w/policy.pl"); }
};

}  // namespace tacit::testing
