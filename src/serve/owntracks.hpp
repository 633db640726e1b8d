#pragma once

#include <set>

#include "serve/http.hpp"
#include "serve/policies.hpp"

namespace tacit::serve {

inline constexpr std::string_view owntracks_path = "/owntracks";

/// The OwnTracks app in HTTP mode. A phone posts a message, and the reply is all that it will hear
/// of the others. It keeps a message and sends it again until the reply is a success.
class OwnTracks {
public:
    OwnTracks(Policies& policies, const Settings& settings)
        : policies_(policies), settings_(settings) {}

    /// Keeps the fix in the message, if it has one, and replies with what the caller may see.
    /// Who the message says it is from is ignored.
    void post(const std::string& caller, std::string body, const Respond& respond);

private:
    [[nodiscard]] std::optional<readers::Fix> fix_in(std::string body, const std::string& caller);
    void show_others(const std::string& caller, const Respond& respond);
    void assign_tracker_id(const std::string& owner);
    void warn_once(const std::string& message);

    Policies& policies_;
    const Settings& settings_;
    /// Two characters for each owner, by which the app tells them apart.
    std::map<std::string, std::string> tracker_ids_;
    std::set<std::string> warnings_;
};

}  // namespace tacit::serve
