#pragma once

#include "serve/http/site.hpp"
#include "serve/store/json.hpp"

/// The server's one table of routes. A handler is reached only through the gate.
namespace tacit::serve {

struct Call {
    const Head& head;
    const Caller& caller;
    /// What stands for the star in the route's path.
    std::string_view rest;
};

struct Route {
    std::string method;
    /// It may end in a star.
    std::string path;
    Access access;
    std::function<Handling(const Call&)> handle;
};

using Routes = std::vector<Route>;

inline constexpr std::string_view owntracks_path = "/owntracks";

// Each is in the file of its name.
[[nodiscard]] Routes authzen_routes(Site& site);
[[nodiscard]] Routes owntracks_routes(Site& site);
[[nodiscard]] Routes sharing_routes(Site& site);
[[nodiscard]] Routes account_routes(Site& site);
[[nodiscard]] Routes page_routes(Site& site);

// What those share is in `page.cpp`.

[[nodiscard]] Reply page_reply(const Page& page, unsigned status = 200);

/// For a body that is a JSON object, or is empty.
[[nodiscard]] Intake taking_object(std::function<void(Document, const Respond&)> handle);

/// Throws logic::InputError unless the member is text, or is left out.
[[nodiscard]] std::optional<std::string> text_member(const Document& object, const char* name);

/// Gives the errand to the caller's own clerk, and responds with its reply as `amend` leaves it.
void run_errand(Site& site, const Caller& caller, Errand errand, const Respond& respond,
                std::function<void(Reply&)> amend = nullptr);

}  // namespace tacit::serve
