#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "serve/store/system.hpp"

namespace tacit::serve {

/// Whole messages over a stream socket, many to a system call. It waits only if the socket does.
class Channel {
public:
    explicit Channel(Handle socket) : socket_(std::move(socket)) {}

    [[nodiscard]] int descriptor() const { return socket_.get(); }

    /// Adds to what `flush` will send.
    void post(std::string_view message);
    void flush();
    [[nodiscard]] bool has_unsent() const { return !unsent_.empty(); }

    /// Takes in what has arrived. False once the other end has closed.
    [[nodiscard]] bool receive();
    /// The next message that is whole. It lasts until the next `receive`.
    [[nodiscard]] std::optional<std::string_view> next();

private:
    Handle socket_;
    std::string unsent_;
    std::string received_;
    std::size_t taken_ = 0;
};

}  // namespace tacit::serve
