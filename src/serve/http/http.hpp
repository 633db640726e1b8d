#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "serve/store/limits.hpp"
#include "serve/store/settings.hpp"
#include "serve/store/system.hpp"

struct MHD_Connection;

/// HTTP, from GNU libmicrohttpd, on the caller's thread.
namespace tacit::serve {

struct Reply {
    unsigned status;
    std::string body;
    std::vector<std::pair<const char*, std::string>> headers;
    /// Without one, the body is a line: JSON for a success, and otherwise a message.
    const char* type = nullptr;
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
    [[nodiscard]] std::string_view cookie(const char* name) const;
    [[nodiscard]] std::string_view parameter(const char* name) const;
    /// All of the query's.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> parameters() const;
    [[nodiscard]] std::optional<Credentials> credentials() const;
    /// The IP address that it comes from, which a proxy on this machine may say.
    [[nodiscard]] std::string client() const;
    /// How the client has reached the server, as `https://where.example.org`.
    [[nodiscard]] std::string origin() const;
    [[nodiscard]] bool is_read() const { return method == "GET" || method == "HEAD"; }
};

/// To be called once, at any later time.
using Respond = std::function<void(Reply)>;

/// What is to be done with a request's body.
struct Intake {
    std::function<void(std::string body, const Respond&)> handle;
    std::size_t most_bytes = limits::body_bytes;
    /// If there is one, it is given the body piece by piece, and `handle` is given none.
    std::function<void(std::string_view piece)> take;
};

using Handling = std::variant<Reply, Intake>;

/// The server's side of HTTP. Only the first may throw.
class Responder {
public:
    [[nodiscard]] virtual Handling handle(const Head& head) = 0;
    /// For what that, or an Intake, has thrown.
    [[nodiscard]] virtual Reply failure(const std::exception& error) = 0;
    /// Has the last word on each reply.
    virtual void finish(const Head& head, Reply& reply) = 0;

protected:
    ~Responder() = default;
};

/// Throws logic::InputError unless it is an IP address.
[[nodiscard]] bool is_loopback(const std::string& address);

/// Holds connections and requests to `limits.hpp`, and gives back each request's `X-Request-ID`.
class Http {
public:
    Http(const Listening& listening, Responder& responder);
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
