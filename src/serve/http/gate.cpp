#include "serve/http/gate.hpp"

#include <algorithm>

namespace tacit::serve {
namespace {

Reply too_many(const char* what, const char* seconds) {
    return {429, what, {{"Retry-After", seconds}}};
}

Reply too_many_guesses() {
    return too_many("there have been too many wrong secrets from here; wait a minute", "60");
}

Reply logins_unread() {
    return {503, "the logins cannot be read just now"};
}

/// The apps send a name outside ASCII in ways of their own, so the secret alone has to tell.
bool may_be_called(const Login& login, const std::string& given) {
    const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
    return given == login.name || !std::ranges::all_of(login.name, is_ascii);
}

}  // namespace

bool Allowances::spend(const std::string& key) {
    double& left = left_to(key);
    if (left < 1) return false;
    left -= 1;
    return true;
}

double& Allowances::left_to(const std::string& key) {
    constexpr std::size_t most_keys = 100'000;
    if (left_.size() > most_keys) left_.clear();
    const Clock::time_point now = Clock::now();
    auto& [left, at] = left_.try_emplace(key, at_once_, now).first->second;
    const std::chrono::duration<double> passed = now - std::exchange(at, now);
    return left = std::min(at_once_, left + a_second_ * passed.count());
}

Gate::Gate(const Settings& settings)
    : settings_(settings),
      requests_(settings.rate.value_or(limits::posts_a_second),
                std::max(1.0, settings.rate.value_or(limits::posts_at_once))) {
    if (!settings.token) read();
}

std::variant<Caller, Reply> Gate::admit(const Head& head, Access access) {
    if (settings_.token) return admit_reviewer(head);
    refresh();
    const bool is_open = access == Access::service || (access == Access::anyone && head.is_read());
    const bool has_origin = !head.header("Origin").empty();
    if (!is_open && has_origin && !is_own_origin(head)) {
        return Reply{403, "this request comes from another site"};
    }
    if (access == Access::anyone) return Caller();
    if (trouble_ && (access != Access::service || trouble_->line == 0)) return logins_unread();

    auto given = head.credentials();
    const bool is_by_cookie = !given && !head.cookie(cookie_name).empty();
    if (is_by_cookie) given = {std::nullopt, std::string(head.cookie(cookie_name))};
    bool is_app = false;
    const auto caller = given ? identify(*given, is_app) : std::nullopt;
    if (!caller) return refuse_stranger(head, access, given && !is_by_cookie);

    const bool is_service = caller->login.role == Role::service;
    if (is_service != (access == Access::service)) {
        return Reply{403, is_service ? "this route is for people" : "this route is for services"};
    }
    if (is_app && access == Access::account) return Reply{403, "this route is not for apps"};
    if (is_by_cookie && !head.is_read() && !has_origin) {
        return Reply{403, "this request does not say which site it comes from"};
    }
    if ((settings_.rate || !is_service) && !requests_.spend(caller->login.name)) {
        return too_many("this login is sending too many requests", "1");
    }
    return *caller;
}

// The token keeps out the machine's other users, the check of Host a name that is rebound to
// 127.0.0.1, and the check of Origin another site's page.
std::variant<Caller, Reply> Gate::admit_reviewer(const Head& head) const {
    const std::string_view host = head.header("Host");
    if (const std::string_view name = host.substr(0, host.find(':'));
        name != "127.0.0.1" && name != "localhost") {
        return Reply{403, "this is not the host that tacit serves"};
    }
    if (!head.header("Origin").empty() && head.header("Origin") != head.origin()) {
        return Reply{403, "this request comes from another site"};
    }
    if (hash_of(head.parameter("token")) != hash_of(*settings_.token)) {
        return Reply{403, "open the whole address that tacit review printed"};
    }
    return Caller();
}

// A proxy may not say that it has taken the TLS off.
bool Gate::is_own_origin(const Head& head) const {
    const std::string origin(head.header("Origin"));
    return origin == head.origin() || origin == "https://" + std::string(head.header("Host")) ||
           (settings_.url && (*settings_.url + '/').starts_with(origin + '/') &&
            origin.find("//") != origin.npos);
}

std::optional<Caller> Gate::identify(const Credentials& given, bool& is_app) const {
    const Login* login = login_with(hash_of(given.secret));
    std::optional<Device> device;
    if (login == nullptr && settings_.each) {
        device = Registry(*settings_.each).find_device(given.secret);
        if (device) login = login_with(device->login);
    }
    if (login == nullptr || (given.name && !may_be_called(*login, *given.name)))
        return std::nullopt;
    is_app = device && device->is_app;
    return Caller{*login, device ? std::optional(device->id) : std::nullopt};
}

// A browser, which says where it fetches from, has the page to sign in on and needs no prompt.
Reply Gate::refuse_stranger(const Head& head, Access access, bool has_guessed) {
    const bool is_for_people = access != Access::service;
    if (is_for_people && has_guessed && !guesses_.spend(head.client())) return too_many_guesses();
    Reply reply{401, "this needs a login; `tacit login` makes one"};
    if (head.header("Sec-Fetch-Site").empty()) {
        reply.headers.emplace_back(
            "WWW-Authenticate",
            is_for_people ? R"(Basic realm="tacit", charset="UTF-8")" : R"(Bearer realm="tacit")");
    }
    return reply;
}

const Login* Gate::person_named(const std::string& name) const {
    const auto found = people_.find(name);
    return found != people_.end() ? found->second : nullptr;
}

const Login* Gate::login_with(const std::string& hash) const {
    const auto found = logins_.find(hash);
    return found != logins_.end() ? &found->second : nullptr;
}

std::vector<std::string> Gate::people() const {
    std::vector<std::string> names;
    for (const auto& [name, login] : people_) names.push_back(name);
    return names;
}

std::optional<Reply> Gate::before_guess(const std::string& client) {
    if (trouble_) return logins_unread();
    return guesses_.has_any(client) ? std::nullopt : std::optional(too_many_guesses());
}

void Gate::refresh() {
    if (!file_.may_have_changed(settings_.logins) && !trouble_) return;
    try {
        read();
        trouble_.reset();
    } catch (const logic::InputError& error) {
        if (std::exchange(trouble_, error.where()) == error.where()) return;
        settings_.report("error",
                         {error.where(), std::string("refusing every login: ") + error.what()});
    }
}

void Gate::read() {
    people_.clear();
    logins_.clear();
    for (const Login& login : read_logins(settings_.logins)) {
        const Login& kept = logins_.emplace(login.hash, login).first->second;
        if (kept.role == Role::person) people_[kept.name] = &kept;
    }
}

}  // namespace tacit::serve
