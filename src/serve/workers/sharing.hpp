#pragma once

#include <span>

#include "bridge/serving.hpp"
#include "readers/histories/history.hpp"

/// How much of an owner's latest fix someone may see.
namespace tacit::serve {

/// The precision of a fix as it was taken.
inline constexpr std::string_view exact = "location";

struct Sight {
    spacetime::Instant time;
    std::optional<spacetime::Position> position;
    /// In metres; zero if unknown.
    double accuracy = 0;
    /// `exact`, `neighbourhood` or `town`, if there is a position.
    std::string precision;
    /// As `at work` or `elsewhere`. Empty unless the place's name is shared.
    std::string place;
    /// With a place, the time by the owner's clocks, as `4 Mar 09:00`.
    std::string clock;
};

struct Disclosure {
    std::optional<Sight> sight;
    /// The resources that the sight shows.
    std::vector<std::string> resources;
    /// Whether a deny rule holds, or might.
    bool is_denied = false;

    [[nodiscard]] bool is_exact() const { return sight && sight->precision == exact; }
};

using Judge = std::function<bridge::Ruling(const bridge::PlainRequest&)>;

/// What the policy, whose places these are, allows both now and at the fix's time. `request`
/// gives the fields; if its resource is not allowed, the coarser ones are tried.
[[nodiscard]] Disclosure disclose(bridge::PlainRequest request, const readers::Fix& fix,
                                  spacetime::Instant now, std::span<const spacetime::Box> places,
                                  const Judge& judge);

}  // namespace tacit::serve
