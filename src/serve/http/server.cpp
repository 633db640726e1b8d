#include "serve/http/server.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/signalfd.h>

#include <algorithm>
#include <csignal>

#include "serve/http/routes.hpp"
#include "serve/store/uploads.hpp"

namespace tacit::serve {
namespace {

/// Is readable once the server has been told to stop. A log that has gone away does not stop it.
Handle stop_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
    Handle handle(checked(signalfd(-1, &signals, SFD_CLOEXEC), "cannot watch for signals"));
    sigaddset(&signals, SIGPIPE);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    std::signal(SIGCHLD, SIG_DFL);  // If whoever started us ignores it, no status would be kept.
    return handle;
}

/// The usual limit of 1,024 would not hold the connections and the workers.
void allow_more_files() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

Reply health(Site& site) {
    const auto [stale, keeps_posts] = site.policies.health();
    const bool is_working = keeps_posts && site.gate.has_logins();
    const char* const status = !is_working ? "failing" : stale > 0 ? "stale" : "ok";
    return {is_working && stale == 0 ? 200U : 503U,
            json_text({{"status", status}, {"stale", stale}}),
            {},
            "application/json"};
}

Reply listing(const Routes& routes) {
    constexpr std::array access_names{"anyone", "service", "person", "account"};
    Document rows = Document::array();
    for (const Route& route : routes) {
        rows.push_back({{"method", route.method},
                        {"path", route.path},
                        {"access", access_names.at(static_cast<std::size_t>(route.access))}});
    }
    return {200, json_text(rows)};
}

/// What stands for the route's star, if the path is the route's.
std::optional<std::string_view> match(const Route& route, std::string_view path) {
    if (!route.path.ends_with('*')) return path == route.path ? std::optional("") : std::nullopt;
    const std::string_view start(route.path.data(), route.path.size() - 1);
    return path.starts_with(start) ? std::optional(path.substr(start.size())) : std::nullopt;
}

class Server final : Responder {
public:
    explicit Server(const Settings& settings) : site_(settings), http_(settings.listening, *this) {
        if (!settings.token) {
            add(authzen_routes(site_));
            add(owntracks_routes(site_));
            add({{"GET", "/health", Access::anyone,
                  [this](const Call&) { return health(site_); }}});
        }
        if (settings.each) {
            add(sharing_routes(site_));
            add(account_routes(site_));
            Registry registry = site_.registry();
            registry.set_url(settings.url.value_or(address()), settings.url.has_value());
            for (const std::string& owner : registry.forwarding_owners())
                site_.courier.forward(owner);
        }
        if (settings.each || settings.token) {
            add(page_routes(site_));
            add({{"GET", "/routes", Access::account,
                  [this](const Call&) { return listing(routes_); }}});
        }
        if (settings.token) {
            discard_uploads(*settings.origin.workspace);
            // The evidence is read while the browser starts.
            run_errand(site_, {}, bridge::PageRequest{"page", "GET", "evidence", "{}"},
                       [](const Reply&) {});
        }
    }
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server() {
        is_stopping_ = true;
        site_.stop();
        http_.run();
    }

    [[nodiscard]] const std::string& address() const { return http_.address(); }

    /// Waits for the policies to load, though not long for one owner's among many. False if told to
    /// stop first.
    [[nodiscard]] bool start() {
        const Clock::time_point deadline = Clock::now() + limits::to_answer;
        while (!site_.policies.have_started() &&
               (!site_.settings.each || Clock::now() < deadline)) {
            pollfd signal{signals_.get(), POLLIN, 0};
            site_.await({&signal, 1}, false);
            if (signal.revents != 0) return false;
            site_.advance();
        }
        return true;
    }

    void serve() {
        for (Clock::time_point next_sweep;;) {
            std::array<pollfd, 2> events{
                {{signals_.get(), POLLIN, 0}, {http_.descriptor(), POLLIN, 0}}};
            site_.await(events, http_.is_busy());
            if (events[0].revents != 0) return;
            http_.run();
            site_.advance();
            if (Clock::now() < next_sweep) continue;
            http_.drop_idle();
            next_sweep = Clock::now() + std::chrono::seconds(1);
        }
    }

private:
    /// Of two routes with one method and path, the first stands.
    void add(Routes routes) {
        for (Route& route : routes) {
            const auto is_same = [&](const Route& other) {
                return other.method == route.method && other.path == route.path;
            };
            if (std::ranges::none_of(routes_, is_same)) routes_.push_back(std::move(route));
        }
    }

    /// The route of that path and method, or else any of that path.
    [[nodiscard]] const Route* route_for(const Head& head) const {
        const Route* found = nullptr;
        for (const Route& route : routes_) {
            if (!match(route, head.path)) continue;
            found = &route;
            if (takes(route, head)) break;
        }
        return found;
    }

    static bool takes(const Route& route, const Head& head) {
        return route.method == (head.is_read() ? "GET" : head.method);
    }

    Handling handle(const Head& head) override {
        if (is_stopping_) return Reply{503, "the server is stopping"};
        const Route* const route = route_for(head);
        if (route == nullptr) return Reply{404, "there is no such route"};
        const auto admitted = site_.gate.admit(head, route->access);
        if (const auto* const refusal = std::get_if<Reply>(&admitted)) return *refusal;
        if (!takes(*route, head)) {
            return Reply{405,
                         "this route takes " + route->method,
                         {{"Allow", route->method == "GET" ? "GET, HEAD" : route->method}}};
        }
        return route->handle({head, std::get<Caller>(admitted), *match(*route, head.path)});
    }

    Reply failure(const std::exception& error) override { return site_.failure(error); }

    // AuthZEN wants its errors as text. An iPhone deletes a message on any 4xx, so it is never
    // told 429. The page, which holds nothing of anyone's, is where a person signs in.
    void finish(const Head& head, Reply& reply) override {
        if (head.path.starts_with("/access/")) return;
        if (head.path == owntracks_path && reply.status == 429) reply.status = 503;
        if (head.path == "/" && reply.status == 401) {
            Reply page = page_reply(site_.settings.page, reply.status);
            page.headers.insert(page.headers.end(), reply.headers.begin(), reply.headers.end());
            reply = std::move(page);
        }
        if (reply.status >= 400 && reply.type == nullptr) {
            reply.body = json_text({{"error", reply.body}});
            reply.type = "application/json";
        }
        if (reply.type == nullptr || !std::string_view(reply.type).starts_with("text/html")) {
            reply.headers.emplace_back("Content-Security-Policy",
                                       "frame-ancestors 'none'; default-src 'none'");
        }
        reply.headers.insert(reply.headers.end(), {{"Cross-Origin-Opener-Policy", "same-origin"},
                                                   {"Cross-Origin-Resource-Policy", "same-origin"},
                                                   {"Referrer-Policy", "strict-origin"},
                                                   {"X-Content-Type-Options", "nosniff"}});
    }

    Handle signals_ = stop_signals();
    Site site_;
    Http http_;
    Routes routes_;
    bool is_stopping_ = false;
};

}  // namespace

void run(const Settings& settings, const std::function<void(const std::string&)>& announce) {
    allow_more_files();
    Server server(settings);
    if (!server.start()) return;
    announce(server.address());
    server.serve();
}

}  // namespace tacit::serve
