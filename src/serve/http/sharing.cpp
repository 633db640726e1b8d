// What the people of a household do about where they are: share it, pause, ask, answer and look.

#include <fmt/format.h>

#include <cmath>

#include "readers/io/cells.hpp"
#include "readers/io/text.hpp"
#include "serve/http/routes.hpp"

namespace tacit::serve {
namespace {

/// Every 202 takes this long, so that not even its timing tells a refusal from a question.
constexpr std::chrono::milliseconds to_withhold{300};

Document sight_json(const Sight& sight) {
    Document shown{{"tst", unix_time(sight.time)}};
    if (sight.position) {
        shown["lat"] = sight.position->lat;
        shown["lon"] = sight.position->lon;
        if (sight.accuracy > 0) shown["acc"] = std::max(1L, std::lround(sight.accuracy));
        shown["precision"] = sight.precision;
    }
    if (!sight.place.empty()) shown["place"] = sight.place;
    return shown;
}

/// A request to `prolog/tacit/household/routes.pl`, which is told what a phone is taken to ask,
/// and who might.
bridge::PageRequest household_request(const Site& site, const Caller& caller, std::string method,
                                      std::string name, const Document& body) {
    const auto& [subject, action, target, resource, purpose] = site.settings.defaults;
    const Document asked{{"action", action.empty() ? "see" : action},
                         {"target", caller.login.name},
                         {"resource", resource.empty() ? "location" : resource},
                         {"purpose", purpose},
                         {"people", site.gate.people()}};
    return {"household", std::move(method), std::move(name),
            json_text({{"asked", asked}, {"given", body}})};
}

/// A route that Prolog answers by itself.
Route passed_on(Site& site, const char* method, const char* name, Access access) {
    return {method, fmt::format("/{}", name), access, [&site, method, name](const Call& call) {
                return taking_object([&site, method, name, caller = call.caller](
                                         const Document& body, const Respond& respond) {
                    run_errand(site, caller, household_request(site, caller, method, name, body),
                               respond);
                });
            }};
}

// A link starts with its owner's tracker id, and their workspace has the hash of the whole.
Handling share(Site& site, const Call& call) {
    return taking_object([&site, caller = call.caller, url = site.url(call.head)](
                             Document body, const Respond& respond) {
        const auto viewer = text_member(body, "with");
        if (viewer && (*viewer == caller.login.name || !site.gate.person_named(*viewer))) {
            return respond(
                {422, fmt::format("nobody else here is called {}", readers::cited(*viewer))});
        }
        const std::string link =
            viewer ? "" : site.registry().owner(caller.login.name).tracker_id + '-' + new_secret();
        body["with"] = viewer ? Document(*viewer) : Document();
        body["link"] = viewer ? Document() : Document(hash_of(link));
        run_errand(site, caller, household_request(site, caller, "POST", "share", body), respond,
                   [link, url](Reply& reply) {
                       if (link.empty()) return;
                       Document made = Document::parse(reply.body);
                       made["link"] = fmt::format("{}/guest/{}", url, link);
                       reply.body = json_text(made);
                   });
    });
}

Handling locate(Site& site, const Call& call) {
    return taking_object(
        [&site, viewer = call.caller.login.name](const Document& body, const Respond& respond) {
            const auto owner = text_member(body, "owner");
            const std::string purpose = readers::visible(text_member(body, "purpose").value_or(""));
            if (!owner) return respond({400, "say whose position is wanted, as owner"});
            if (purpose.size() > limits::purpose_bytes || purpose != readers::printable(purpose)) {
                return respond({400, "a purpose is one line of at most 100 bytes"});
            }
            const auto withhold = [&site, respond, time = Clock::now() + to_withhold] {
                site.call_at(time, [respond] { respond({202, "{}"}); });
            };
            if (*owner == viewer || !site.gate.person_named(*owner)) return withhold();
            const bool wants_exact = body.contains("exact") && body["exact"] == true;
            site.policies.submit(*owner, Locate{viewer, purpose, wants_exact}, {limits::to_keep},
                                 [respond, withhold](const Answer& answer) {
                                     if (!answer.sight || !answer.sight->position)
                                         return withhold();
                                     respond({200, json_text(sight_json(*answer.sight))});
                                 });
        });
}

// The asker is told only of a yes, since to them a no is like silence. The page has the id in its
// body.
Handling answer_question(Site& site, const Call& call) {
    return taking_object([&site, caller = call.caller, id = std::string(call.rest)](
                             Document body, const Respond& respond) {
        if (!id.empty()) body["id"] = id;
        run_errand(site, caller, household_request(site, caller, "POST", "answer", body), respond,
                   [&site, owner = caller.login.name](Reply& reply) {
                       const auto asker = text_member(Document::parse(reply.body), "granted");
                       if (!asker || !site.gate.person_named(*asker)) return;
                       site.courier.notify(*asker, owner + " has answered you.");
                   });
    });
}

Handling map(Site& site, const Call& call) {
    return Intake{
        [&site, viewer = call.caller.login.name](const std::string&, const Respond& respond) {
            site.gather_sights(viewer, [respond](const std::map<std::string, Sight>* sights) {
                if (sights == nullptr) return respond({503, "the server is too busy"});
                Document people = Document::array();
                for (const auto& [owner, sight] : *sights) {
                    people.emplace_back(Document{{"name", owner}}).update(sight_json(sight));
                }
                respond({200, json_text(people)});
            });
        }};
}

// A browser is given the page, which then asks at the same address for JSON.
Handling guest_look(Site& site, const Call& call) {
    const std::string client = call.head.client();
    if (const auto refusal = site.gate.before_guess(client)) return *refusal;
    const bool wants_page = call.head.header("Accept").find("text/html") != std::string_view::npos;
    const auto ended = [&site, client, wants_page] {
        site.gate.note_wrong_guess(client);
        return wants_page ? page_reply(site.settings.page, 404) : Reply{404, "this link has ended"};
    };
    const auto owner = site.registry().owner_with(call.rest.substr(0, call.rest.find('-')));
    if (!owner || !site.gate.person_named(*owner)) return ended();
    const auto reply_to = [&site, ended, wants_page, name = *owner](const Answer& answer) {
        if (answer.is_done() ? !answer.until : answer.status == Answer::Status::unowned)
            return ended();
        if (wants_page) return page_reply(site.settings.page);
        if (!answer.is_done()) return Reply{503, "nothing can be shown just now"};
        Document shown{{"name", name}, {"until", unix_time(*answer.until)}};
        if (answer.sight) shown.update(sight_json(*answer.sight));
        return Reply{200, json_text(shown)};
    };
    return Intake{[&site, name = *owner, link = hash_of(call.rest), reply_to](
                      const std::string&, const Respond& respond) {
        site.policies.submit(name, GuestLook{link}, {limits::to_keep},
                             site.responding(respond, reply_to));
    }};
}

}  // namespace

Routes sharing_routes(Site& site) {
    const auto on = [&site](auto handle) { return std::bind_front(handle, std::ref(site)); };
    return {{"POST", "/share", Access::person, on(share)},
            passed_on(site, "POST", "unshare", Access::person),
            passed_on(site, "POST", "pause", Access::person),
            {"POST", "/locate", Access::person, on(locate)},
            passed_on(site, "GET", "questions", Access::person),
            {"POST", "/questions/*", Access::person, on(answer_question)},
            {"POST", "/respond", Access::account, on(answer_question)},
            {"GET", "/map", Access::person, on(map)},
            {"GET", "/guest/*", Access::anyone, on(guest_look)},
            passed_on(site, "GET", "sharing", Access::account),
            passed_on(site, "POST", "settings", Access::account)};
}

}  // namespace tacit::serve
