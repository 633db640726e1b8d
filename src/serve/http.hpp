#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "serve/settings.hpp"
#include "serve/system.hpp"

struct MHD_Connection;

/// HTTP, from GNU libmicrohttpd, on the caller's thread.
namespace tacit::serve {

struct Reply {
    unsigned status;
    /// JSON if the status is 200, and otherwise a message.
    std::string body;
    std::vector<std::pair<const char*, std::string>> headers;
};

struct Credentials {
    /// From the Basic scheme. A bearer token comes without one.
    std::optional<std::string> name;
    std::string secret;
};

/// A request whose body has not been read.
struct Head {
    std::string_view method;
    std::string_view path;
    MHD_Connection* connection;

    /// Empty if there is none.
    [[nodiscard]] std::string_view header(const char* name) const;
    [[nodiscard]] std::optional<Credentials> credentials() const;
};

/// To be called once, at any later time.
using Respond = std::function<void(Reply)>;
/// If it throws logic::InputError, the request is bad.
using Handler = std::function<void(std::string body, const Respond&)>;
/// Replies at once, or says what is to be done with the body.
using Route = std::variant<Reply, Handler>;

/// Throws logic::InputError unless it is an IP address.
[[nodiscard]] bool is_loopback(const std::string& address);

/// Holds connections and requests to `limits.hpp`, and gives back each request's `X-Request-ID`.
class Http {
public:
    Http(const Listening& listening, std::function<Route(const Head&)> router);
    /// Every request must have been responded to.
    ~Http();

    /// As `http://127.0.0.1:8080`.
    [[nodiscard]] const std::string& address() const;
    /// Is readable when there is something to `run`.
    [[nodiscard]] int descriptor() const;
    /// Whether there is something to `run` regardless.
    [[nodiscard]] bool is_busy() const;

    /// Reads, routes and writes what it can without waiting.
    void run();
    /// Hangs up on the clients that have taken too long over a request.
    void drop_idle();

private:
    struct Daemon;
    std::unique_ptr<Daemon> daemon_;
};

}  // namespace tacit::serve
