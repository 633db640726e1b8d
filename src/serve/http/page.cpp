// The page, and the routes by which it shows and changes its owner's workspace.

#include <fmt/format.h>

#include "readers/io/text.hpp"
#include "serve/http/routes.hpp"
#include "serve/store/uploads.hpp"

namespace tacit::serve {
namespace {

Document parameters_of(const Head& head) {
    Document parameters = Document::object();
    for (const auto& [key, value] : head.parameters()) parameters[key] = value;
    return parameters;
}

Handling view(Site& site, const Call& call, const std::string& name) {
    const bridge::PageRequest request{"page", "GET", name, json_text(parameters_of(call.head))};
    return Intake{
        [&site, caller = call.caller, request](const std::string&, const Respond& respond) {
            run_errand(site, caller, request, respond);
        }};
}

Handling action(Site& site, const Call& call, const std::string& name) {
    return taking_object(
        [&site, caller = call.caller, name](const Document& body, const Respond& respond) {
            run_errand(site, caller, bridge::PageRequest{"page", "POST", name, json_text(body)},
                       respond);
        });
}

Reply no_workspace(const Site& site) {
    if (!site.policies.are_listed()) return {503, "the workspaces cannot be read just now"};
    return {403, "this login has no workspace"};
}

Handling upload(Site& site, const Call& call, const std::string& name) {
    const ServedPolicy* const policy = site.policies.find(call.caller.login.name);
    if (policy == nullptr && !site.settings.token) return no_workspace(site);
    if (!is_upload_name(call.head.parameter("name"))) {
        return Reply{400, "the request gives no name for its file"};
    }
    const Origin& origin = policy != nullptr ? policy->origin() : site.settings.origin;
    const auto file = std::make_shared<Upload>(*origin.workspace, call.head.parameter("name"));
    Document body = parameters_of(call.head);
    body["file"] = file->path().string();
    const bridge::PageRequest request{"page", "PUT", name, json_text(body)};
    return Intake{
        [&site, caller = call.caller, request, file](const std::string&, const Respond& respond) {
            // The file lasts until it has been read.
            run_errand(site, caller, request, respond, [file](Reply&) {});
        },
        site.settings.token ? limits::own_upload_bytes : limits::upload_bytes,
        [file](std::string_view piece) { file->write(piece); }};
}

}  // namespace

Reply page_reply(const Page& page, unsigned status) {
    return {status,
            page.html,
            {{"Content-Security-Policy", "frame-ancestors 'none'; " + page.security}},
            "text/html; charset=utf-8"};
}

Intake taking_object(std::function<void(Document, const Respond&)> handle) {
    return {[handle = std::move(handle)](const std::string& body, const Respond& respond) {
                if (body.empty()) return handle(Document::object(), respond);
                read_object(body, [](readers::Json) {});
                Document object = Document::parse(body, nullptr, false);
                if (!object.is_object()) throw logic::InputError({}, "this is not a JSON object");
                handle(std::move(object), respond);
            },
            limits::page_bytes};
}

std::optional<std::string> text_member(const Document& object, const char* name) {
    const auto member = object.find(name);
    if (member == object.end() || member->is_null()) return std::nullopt;
    if (member->is_string() && readers::is_text(member->get<std::string>())) {
        return readers::composed(member->get<std::string>());
    }
    throw logic::InputError({}, fmt::format("{} must be text", name));
}

void run_errand(Site& site, const Caller& caller, Errand errand, const Respond& respond,
                std::function<void(Reply&)> amend) {
    Listener listener = site.responding(respond, [amend = std::move(amend)](const Answer& answer) {
        if (!answer.is_done()) return Reply{503, answer.error};
        Reply reply{answer.page.first, answer.page.second, {}, "application/json"};
        if (amend && reply.status == 200) amend(reply);
        return reply;
    });
    if (site.settings.token) {
        site.workforce.run_errand(site.settings.origin, std::move(errand), std::move(listener));
    } else if (ServedPolicy* const policy = site.policies.find(caller.login.name)) {
        policy->run_errand(std::move(errand), std::move(listener));
    } else {
        respond(no_workspace(site));
    }
}

Routes page_routes(Site& site) {
    Routes routes{{"GET", "/", Access::account,
                   [&site](const Call&) { return page_reply(site.settings.page); }}};
    for (const auto& [method, name] : site.settings.page.routes) {
        const auto handle = method == "GET" ? view : method == "POST" ? action : upload;
        routes.push_back(
            {method, '/' + name, Access::account, [&site, handle, route = name](const Call& call) {
                 return handle(site, call, route);
             }});
    }
    return routes;
}

}  // namespace tacit::serve
