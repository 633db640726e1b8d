#include "serve/http/http.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <microhttpd.h>
#include <netdb.h>

#include <cstring>
#include <unordered_map>

#include "readers/io/cells.hpp"
#include "serve/store/limits.hpp"

namespace tacit::serve {

/// One request, from its head to its reply.
struct Exchange {
    Handling handling;
    std::string body;
    std::size_t size = 0;
    bool is_suspended = false;
};

struct Client {
    /// When it connected, sent a head, or was answered.
    Clock::time_point since = Clock::now();
    std::shared_ptr<Exchange> exchange;
};

namespace {

union SocketAddress {
    sockaddr_in6 six;
    sockaddr_in four;
    sockaddr any;
};

SocketAddress socket_address(const std::string& text, std::uint16_t port) {
    SocketAddress address{};
    address.six.sin6_port = htons(port);  // Both families keep it in the same place.
    if (inet_pton(AF_INET, text.c_str(), &address.four.sin_addr) == 1) {
        address.any.sa_family = AF_INET;
    } else if (inet_pton(AF_INET6, text.c_str(), &address.six.sin6_addr) == 1) {
        address.any.sa_family = AF_INET6;
    } else {
        throw logic::InputError({}, fmt::format("{} is not an IP address such as 127.0.0.1 or ::1",
                                                readers::cited(text)));
    }
    return address;
}

/// Sets `address`'s port to the one that it got.
Handle listen_at(SocketAddress& address, const Listening& listening) {
    const std::string failure =
        fmt::format("cannot listen on port {} of {}", listening.port, listening.address);
    Handle listener(
        checked(socket(address.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
                failure.c_str()));
    const int on = 1;
    setsockopt(listener.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    socklen_t size = sizeof address;
    checked(bind(listener.get(), &address.any, size), failure.c_str());
    checked(listen(listener.get(), SOMAXCONN), failure.c_str());
    checked(getsockname(listener.get(), &address.any, &size), failure.c_str());
    return listener;
}

bool is_loopback(const SocketAddress& address) {
    return address.any.sa_family == AF_INET
               ? ntohl(address.four.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET
               : std::memcmp(&address.six.sin6_addr, &in6addr_loopback, sizeof(in6_addr)) == 0;
}

Reply too_large(const Intake& intake) {
    return {MHD_HTTP_CONTENT_TOO_LARGE,
            fmt::format("the body is larger than {}",
                        intake.most_bytes < 1'000'000
                            ? fmt::format("{} KB", intake.most_bytes / 1024)
                            : fmt::format("{} MB", intake.most_bytes / 1'000'000))};
}

MHD_Result queue_reply(const Head& head, Reply& reply) {
    if (reply.type == nullptr) {
        reply.type = reply.status < 300 ? "application/json" : "text/plain; charset=utf-8";
        reply.body += '\n';
    }
    MHD_Response* const response = MHD_create_response_from_buffer(
        reply.body.size(), reply.body.data(), MHD_RESPMEM_MUST_COPY);
    if (response == nullptr) return MHD_NO;
    MHD_add_response_header(response, "Content-Type", reply.type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    if (const std::string_view id = head.header("X-Request-ID"); !id.empty()) {
        reply.headers.emplace_back("X-Request-ID", id);
    }
    for (const auto& [name, value] : reply.headers) {
        MHD_add_response_header(response, name, value.c_str());
    }
    const MHD_Result result = MHD_queue_response(head.connection, reply.status, response);
    MHD_destroy_response(response);
    return result;
}

std::string_view value_of(const Head& head, MHD_ValueKind kind, const char* name) {
    const char* const value = MHD_lookup_connection_value(head.connection, kind, name);
    return value != nullptr ? value : "";
}

}  // namespace

std::string_view Head::header(const char* name) const {
    return readers::trimmed(value_of(*this, MHD_HEADER_KIND, name));
}

std::string_view Head::cookie(const char* name) const {
    return value_of(*this, MHD_COOKIE_KIND, name);
}

std::string_view Head::parameter(const char* name) const {
    return value_of(*this, MHD_GET_ARGUMENT_KIND, name);
}

std::vector<std::pair<std::string, std::string>> Head::parameters() const {
    std::vector<std::pair<std::string, std::string>> all;
    const auto add = [](void* list, MHD_ValueKind, const char* name, const char* value) {
        static_cast<decltype(all)*>(list)->emplace_back(name, value != nullptr ? value : "");
        return MHD_YES;
    };
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add, &all);
    return all;
}

std::string Head::client() const {
    const sockaddr* const peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    SocketAddress address{};
    std::memcpy(&address, peer, peer->sa_family == AF_INET ? sizeof address.four : sizeof address);
    const std::string_view passed = header("X-Forwarded-For");
    if (!passed.empty() && is_loopback(address)) {
        return std::string(readers::trimmed(passed.substr(passed.rfind(',') + 1)));
    }
    std::array<char, NI_MAXHOST> text{};
    getnameinfo(&address.any, sizeof address, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
    return text.data();
}

std::string Head::origin() const {
    const bool is_secure =
        header("X-Forwarded-Proto") == "https" ||
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION) != nullptr;
    return fmt::format("{}://{}", is_secure ? "https" : "http", header("Host"));
}

std::optional<Credentials> Head::credentials() const {
    constexpr std::string_view bearer = "bearer ";
    const std::string_view given = header("Authorization");
    if (readers::lower_case(given.substr(0, bearer.size())) == bearer) {
        return Credentials{std::nullopt,
                           std::string(readers::trimmed(given.substr(bearer.size())))};
    }
    using Text = std::unique_ptr<char, void (*)(void*)>;
    char* password = nullptr;
    const Text name(MHD_basic_auth_get_username_password(connection, &password), MHD_free);
    const Text secret(password, MHD_free);
    if (!name || !secret) return std::nullopt;
    return Credentials{name.get(), secret.get()};
}

bool is_loopback(const std::string& address) {
    return is_loopback(socket_address(address, 0));
}

struct Http::Daemon {
    Responder& responder;
    std::string address;
    std::unordered_map<MHD_Connection*, Client> clients;
    std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> handle{nullptr, MHD_stop_daemon};

    /// Is called with the head, with each piece of the body, and then until there is a reply.
    MHD_Result step(const Head& head, std::string_view piece) {
        Client& client = clients.at(head.connection);
        if (!client.exchange) return begin(head, client);
        try {
            if (!piece.empty()) {
                receive(client, piece);
            } else if (std::holds_alternative<Intake>(client.exchange->handling)) {
                carry_out(client.exchange, head.connection);
            }
        } catch (const std::exception& error) {
            client.exchange->handling = responder.failure(error);
        }
        Reply* const reply = std::get_if<Reply>(&client.exchange->handling);
        if (reply == nullptr || !piece.empty()) return MHD_YES;
        const MHD_Result result = send(head, *reply);
        client = {};
        return result;
    }

    /// A reply that comes before the body is read ends the connection. So a refusal waits for a
    /// body that is small.
    MHD_Result begin(const Head& head, Client& client) const {
        const auto exchange = std::make_shared<Exchange>();
        try {
            exchange->handling = responder.handle(head);
        } catch (const std::exception& error) {
            exchange->handling = responder.failure(error);
        }
        const auto* const intake = std::get_if<Intake>(&exchange->handling);
        if (readers::parse_number<std::size_t>(head.header("Content-Length")) >
            (intake != nullptr ? intake->most_bytes : limits::body_bytes)) {
            Reply refusal =
                intake != nullptr ? too_large(*intake) : std::get<Reply>(exchange->handling);
            return send(head, refusal);
        }
        client = {.exchange = exchange};
        return MHD_YES;
    }

    /// A file has as long as it needs, so long as it keeps coming.
    static void receive(Client& client, std::string_view piece) {
        Exchange& exchange = *client.exchange;
        const auto* const intake = std::get_if<Intake>(&exchange.handling);
        if (intake == nullptr) return;
        exchange.size += piece.size();
        if (exchange.size > intake->most_bytes) {
            exchange = {too_large(*intake)};
        } else if (intake->take) {
            client.since = Clock::now();
            intake->take(piece);
        } else {
            exchange.body += piece;
        }
    }

    /// Afterwards the exchange has its reply, or its connection is suspended until it has.
    static void carry_out(const std::shared_ptr<Exchange>& exchange, MHD_Connection* connection) {
        const Intake intake = std::move(std::get<Intake>(exchange->handling));
        intake.handle(std::move(exchange->body), [exchange, connection](Reply reply) {
            exchange->handling = std::move(reply);
            if (std::exchange(exchange->is_suspended, false)) MHD_resume_connection(connection);
        });
        if (std::holds_alternative<Reply>(exchange->handling)) return;
        exchange->is_suspended = true;
        MHD_suspend_connection(connection);
    }

    MHD_Result send(const Head& head, Reply& reply) const {
        responder.finish(head, reply);
        return queue_reply(head, reply);
    }

    static MHD_Result on_request(void* self, MHD_Connection* connection, const char* path,
                                 const char* method, const char*, const char* piece,
                                 std::size_t* size, void**) noexcept {
        try {
            return static_cast<Daemon*>(self)->step({method, path, connection},
                                                    {piece, std::exchange(*size, 0)});
        } catch (const std::exception&) {
            return MHD_NO;
        }
    }

    static MHD_Result on_accept(void* self, const sockaddr*, socklen_t) noexcept {
        return static_cast<Daemon*>(self)->clients.size() < limits::connections ? MHD_YES : MHD_NO;
    }

    static void on_connection(void* self, MHD_Connection* connection, void**,
                              MHD_ConnectionNotificationCode event) noexcept {
        auto& all = static_cast<Daemon*>(self)->clients;
        if (event == MHD_CONNECTION_NOTIFY_STARTED) {
            all[connection] = {};
        } else {
            all.erase(connection);
        }
    }
};

Http::Http(const Listening& listening, Responder& responder)
    : daemon_(std::make_unique<Daemon>(Daemon{responder})) {
    SocketAddress address = socket_address(listening.address, listening.port);
    Handle listener = listen_at(address, listening);
    const bool has_tls = !listening.certificate.empty();
    daemon_->address = fmt::format(
        "{}://{}:{}", has_tls ? "https" : "http",
        address.any.sa_family == AF_INET ? listening.address : "[" + listening.address + "]",
        ntohs(address.six.sin6_port));

    std::vector<MHD_OptionItem> tls;
    if (has_tls) {
        tls = {{MHD_OPTION_HTTPS_MEM_CERT, 0, const_cast<char*>(listening.certificate.c_str())},
               {MHD_OPTION_HTTPS_MEM_KEY, 0, const_cast<char*>(listening.key.c_str())},
               {MHD_OPTION_HTTPS_PRIORITIES, 0,
                const_cast<char*>("NORMAL:-VERS-TLS1.0:-VERS-TLS1.1")}};
    }
    tls.push_back({MHD_OPTION_END, 0, nullptr});
    // At its own limit the library would leave a client waiting, so `on_accept` refuses first.
    daemon_->handle.reset(MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | (has_tls ? MHD_USE_TLS : MHD_NO_FLAG), 0,
        Daemon::on_accept, daemon_.get(), Daemon::on_request, daemon_.get(),
        MHD_OPTION_LISTEN_SOCKET, listener.release(), MHD_OPTION_CONNECTION_LIMIT,
        static_cast<unsigned>(2 * limits::connections), MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        limits::header_bytes, MHD_OPTION_NOTIFY_CONNECTION, Daemon::on_connection, daemon_.get(),
        MHD_OPTION_ARRAY, tls.data(), MHD_OPTION_END));
    if (!daemon_->handle) {
        throw std::runtime_error(has_tls ? "cannot start TLS; give a certificate and its "
                                           "unencrypted key, both as PEM"
                                         : "cannot start the server");
    }
}

Http::~Http() = default;

const std::string& Http::address() const {
    return daemon_->address;
}

int Http::descriptor() const {
    return MHD_get_daemon_info(daemon_->handle.get(), MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

bool Http::is_busy() const {
    MHD_UNSIGNED_LONG_LONG wait = 0;
    return MHD_get_timeout(daemon_->handle.get(), &wait) == MHD_YES && wait == 0;
}

void Http::run() {
    MHD_run(daemon_->handle.get());
}

// The library's own timeout starts again with each byte, and so never ends a trickle.
void Http::drop_idle() {
    const Clock::time_point oldest = Clock::now() - limits::idle;
    for (const auto& [connection, client] : daemon_->clients) {
        if (client.since > oldest || (client.exchange && client.exchange->is_suspended)) continue;
        shutdown(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
                 SHUT_RDWR);
    }
}

}  // namespace tacit::serve
