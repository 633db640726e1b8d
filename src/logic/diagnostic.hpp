#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace tacit::logic {

/// A place in a user's file. Lines and columns count from one; zero or empty means unknown.
struct Location {
    std::string file;
    std::size_t line = 0;
    std::size_t column = 0;

    friend bool operator==(const Location&, const Location&) = default;
};

/// Something that the user should know about their input: where, what, and the way out.
struct Diagnostic {
    Location where;
    std::string message;
};

/// Input that cannot be used. `what()` is the message without the place.
class InputError : public std::runtime_error {
public:
    InputError(Location where, const std::string& message)
        : std::runtime_error(message), where_(std::move(where)) {}

    [[nodiscard]] const Location& where() const { return where_; }

private:
    Location where_;
};

/// As much of `file:line:column` as is known.
[[nodiscard]] std::string to_string(const Location& location);

}  // namespace tacit::logic
