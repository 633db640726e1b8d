#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "request/request.hpp"
#include "workspace/database.hpp"

/// An answer about a circle is stored with the circle for its subject. It is listed and read with a
/// member in that place, since that is whom rules are tried on.
namespace tacit::workspace {

/// The decisions as they are to be stored, if any answers a question that named a member for a
/// circle.
[[nodiscard]] std::optional<std::vector<policy::Decision>> with_circles_for_members(
    Database& database, std::span<const policy::Decision> decisions);

/// The members who may stand for a circle now.
using MembersOf = std::function<std::vector<logic::Term>(logic::Term circle)>;

/// Gives the stored answers about circles their members, in turn.
class StandIns {
public:
    StandIns(Database& database, MembersOf members_of);

    /// Does nothing to another kind of decision. False if the circle has nobody to stand for it.
    [[nodiscard]] bool seat(std::int64_t id, policy::Decision& decision);

private:
    std::set<std::int64_t> ids_;
    MembersOf members_of_;
    std::map<logic::Term, std::vector<logic::Term>> turns_;
};

}  // namespace tacit::workspace
