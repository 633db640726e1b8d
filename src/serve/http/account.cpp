// Signing in and out, setting up an app, and leaving.

#include <fmt/format.h>
#include <gnutls/gnutls.h>
#include <qrencode.h>

#include <algorithm>

#include "readers/io/text.hpp"
#include "serve/http/routes.hpp"

namespace tacit::serve {
namespace {

constexpr std::size_t longest_label = 60;

/// Browsers keep none for longer, so it is set again whenever the page is opened.
std::pair<const char*, std::string> cookie(std::string_view secret) {
    constexpr std::chrono::seconds life = std::chrono::days(400);
    return {"Set-Cookie",
            fmt::format("{}={}; Max-Age={}; Path=/; Secure; HttpOnly; SameSite=Strict", cookie_name,
                        secret, secret.empty() ? 0 : life.count())};
}

std::string label_of(const Document& body, const char* usual) {
    const std::string label = readers::visible(text_member(body, "label").value_or(""));
    return label.empty() ? usual : readers::printable(label.substr(0, longest_label));
}

/// An address, and its QR code as rows of 0 and 1.
Document link_json(const std::string& link) {
    const std::unique_ptr<QRcode, void (*)(QRcode*)> code(
        QRcode_encodeString8bit(link.c_str(), 0, QR_ECLEVEL_L), QRcode_free);
    std::vector<std::string> rows(code ? code->width : 0);
    for (std::size_t cell = 0; cell < rows.size() * rows.size(); ++cell) {
        rows[cell / rows.size()] += (code->data[cell] & 1U) != 0 ? '1' : '0';
    }
    return {{"link", link}, {"code", rows}};
}

/// For a query.
std::string escaped_base64(std::string text) {
    const gnutls_datum_t bytes{reinterpret_cast<unsigned char*>(text.data()),
                               static_cast<unsigned>(text.size())};
    gnutls_datum_t digits{};
    if (gnutls_base64_encode2(&bytes, &digits) != 0) throw std::bad_alloc();
    std::string escaped;
    for (const unsigned char digit : std::span(digits.data, digits.size)) {
        escaped += fmt::format(fmt::runtime(std::isalnum(digit) != 0 ? "{:c}" : "%{:02X}"), +digit);
    }
    gnutls_free(digits.data);
    return escaped;
}

Handling sign_in(Site& site, const Call& call) {
    return taking_object([&site, client = call.head.client()](const Document& body,
                                                              const Respond& respond) {
        if (const auto refusal = site.gate.before_guess(client)) return respond(*refusal);
        const std::string secret = text_member(body, "secret").value_or("");
        const std::string label = label_of(body, "A browser");
        Registry registry = site.registry();
        const Login* const login =
            site.gate.login_with(registry.accept(secret).value_or(hash_of(secret)));
        if (login == nullptr || login->role != Role::person) {
            site.gate.note_wrong_guess(client);
            return respond({403, "that invitation has been used or has ended; ask for a new one"});
        }
        respond({200, "{}", {cookie(registry.add_device(*login, false, label))}});
    });
}

// Someone with no workspace, such as a firm, is not told who else is here.
Handling account(Site& site, const Call& call) {
    const Login& login = call.caller.login;
    const bool is_owner = site.policies.find(login.name) != nullptr;
    Registry registry = site.registry();
    const Registry::Owner owner = registry.owner(login.name);
    Document devices = Document::array();
    for (const Device& device : registry.devices(login)) {
        devices.push_back({{"id", device.id},
                           {"label", device.label},
                           {"app", device.is_app},
                           {"made", device.made},
                           {"seen", device.seen},
                           {"current", device.id == call.caller.device}});
    }
    Document people = Document::array();
    for (const std::string& name : is_owner ? site.gate.people() : std::vector<std::string>()) {
        if (name == login.name) continue;
        people.push_back({{"name", name}, {"owner", site.policies.find(name) != nullptr}});
    }
    const auto host_of = [](std::string url) {
        url.erase(0, url.find("//") + 2);
        url.erase(std::min(url.size(), url.find_first_of("/?")));
        return url.substr(url.rfind('@') + 1);
    };
    const auto& notify = site.settings.notify;
    const Document notices =
        notify ? Document{{"server", notify->substr(0, notify->find("//") + 2) + host_of(*notify)},
                          {"topic", owner.topic}}
               : Document();
    Reply reply{
        200, json_text({{"name", login.name},
                        {"owner", is_owner},
                        {"people", people},
                        {"devices", devices},
                        {"notices", notices},
                        {"forwarded",
                         owner.forward.empty() ? Document() : Document(host_of(owner.forward))}})};
    if (!call.head.credentials()) reply.headers.push_back(cookie(call.head.cookie(cookie_name)));
    return reply;
}

// The apps cannot send a name outside ASCII, and the gate does not ask them to.
Handling add_app(Site& site, const Call& call) {
    return taking_object([&site, login = call.caller.login, url = site.url(call.head)](
                             const Document& body, const Respond& respond) {
        Registry registry = site.registry();
        const std::string tracker = registry.owner(login.name).tracker_id;
        const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
        const std::string user = std::ranges::all_of(login.name, is_ascii) ? login.name : tracker;
        const std::string label = label_of(body, "OwnTracks");
        const std::string secret = registry.add_device(login, true, label);
        const Document settings{{"_type", "configuration"},
                                {"mode", 3},
                                {"url", url + std::string(owntracks_path)},
                                {"auth", true},
                                {"username", user},
                                {"password", secret},
                                {"tid", tracker}};
        Document made =
            link_json("owntracks:///config?inline=" + escaped_base64(json_text(settings)));
        made.update({{"url", settings["url"]}, {"user", user}, {"secret", secret}});
        respond({200, json_text(made)});
    });
}

Handling invite_device(Site& site, const Call& call) {
    return taking_object([&site, login = call.caller.login, url = site.url(call.head)](
                             const Document&, const Respond& respond) {
        respond({200, json_text(link_json(invitation_link(url, site.registry().invite(login))))});
    });
}

Handling sign_out(Site& site, const Call& call) {
    return taking_object(
        [&site, caller = call.caller](const Document& body, const Respond& respond) {
            const Document id = body.value("id", Document());
            if (!id.is_number_integer() || !site.registry().end_device(caller.login, id)) {
                return respond({422, "no such device is signed in"});
            }
            Reply reply{200, "{}"};
            if (id.get<std::int64_t>() == caller.device) reply.headers.push_back(cookie(""));
            respond(reply);
        });
}

Handling download(Site& site, const Call& call) {
    return Intake{[&site, caller = call.caller](const std::string&, const Respond& respond) {
        run_errand(site, caller, Download(), respond, [](Reply& reply) {
            reply.type = "application/zip";
            reply.headers.emplace_back("Content-Disposition",
                                       R"(attachment; filename="tacit.zip")");
        });
    }};
}

Handling leave(Site& site, const Call& call) {
    return taking_object(
        [&site, caller = call.caller](const Document& body, const Respond& respond) {
            if (text_member(body, "name") != caller.login.name) {
                return respond({422, "give your name, to show that you mean it"});
            }
            run_errand(site, caller, Leave(), respond,
                       [](Reply& reply) { reply.headers.push_back(cookie("")); });
        });
}

Reply manifest() {
    const Document icon{{"src", "/icon.svg"}, {"sizes", "any"}, {"type", "image/svg+xml"}};
    return {200,
            json_text({{"name", "tacit"},
                       {"start_url", "/"},
                       {"display", "standalone"},
                       {"background_color", "#f5f4f0"},
                       {"icons", Document::array({icon})}}),
            {},
            "application/manifest+json"};
}

}  // namespace

Routes account_routes(Site& site) {
    const auto on = [&site](auto handle) { return std::bind_front(handle, std::ref(site)); };
    const auto fixed = [](Reply reply) { return [reply](const Call&) { return reply; }; };
    const Page& page = site.settings.page;
    return {{"GET", "/invite", Access::anyone, fixed(page_reply(page))},
            {"GET", "/manifest.json", Access::anyone, fixed(manifest())},
            {"GET", "/icon.svg", Access::anyone, fixed({200, page.icon, {}, "image/svg+xml"})},
            {"POST", "/signin", Access::anyone, on(sign_in)},
            {"GET", "/account", Access::account, on(account)},
            {"POST", "/apps", Access::account, on(add_app)},
            {"POST", "/invitations", Access::account, on(invite_device)},
            {"POST", "/signout", Access::account, on(sign_out)},
            {"GET", "/download", Access::account, on(download)},
            {"POST", "/leave", Access::account, on(leave)}};
}

}  // namespace tacit::serve
