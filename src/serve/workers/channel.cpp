#include "serve/workers/channel.hpp"

#include <sys/socket.h>

#include <array>
#include <cstring>

namespace tacit::serve {

void Channel::post(std::string_view message) {
    const std::size_t size = message.size();
    unsent_.append(reinterpret_cast<const char*>(&size), sizeof size).append(message);
}

void Channel::flush() {
    while (!unsent_.empty()) {
        const ssize_t sent = send(socket_.get(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            unsent_.erase(0, sent);
        } else if (errno == EAGAIN) {
            return;
        } else if (errno != EINTR) {
            unsent_.clear();  // The other end has gone, as `receive` will find.
        }
    }
}

bool Channel::receive() {
    received_.erase(0, std::exchange(taken_, 0));
    std::array<char, 1U << 16U> block;
    const ssize_t size = recv(socket_.get(), block.data(), block.size(), 0);
    if (size < 0) return errno == EAGAIN || errno == EINTR;
    received_.append(block.data(), size);
    return size > 0;
}

std::optional<std::string_view> Channel::next() {
    const std::string_view rest = std::string_view(received_).substr(taken_);
    std::size_t size = 0;
    if (rest.size() < sizeof size) return std::nullopt;
    std::memcpy(&size, rest.data(), sizeof size);
    if (rest.size() - sizeof size < size) return std::nullopt;
    taken_ += sizeof size + size;
    return rest.substr(sizeof size, size);
}

}  // namespace tacit::serve
