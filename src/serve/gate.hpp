#pragma once

#include <map>
#include <variant>

#include "serve/http.hpp"
#include "serve/logins.hpp"
#include "serve/stamps.hpp"

namespace tacit::serve {

/// Lets in the requests that have a login, as its file stands at that moment, up to their rate.
class Gate {
public:
    /// Throws logic::InputError if the logins cannot be read. If that happens later, nobody gets
    /// in.
    explicit Gate(const Settings& settings);

    /// The caller's name, or the refusal.
    [[nodiscard]] std::variant<std::string, Reply> admit(const Head& head, Role role);

private:
    /// What a login may still send. It fills up at the login's rate.
    struct Allowance {
        double requests;
        Clock::time_point at;
    };

    void refresh(Clock::time_point now);
    [[nodiscard]] bool is_within_rate(const Login& login, Clock::time_point now);

    const Settings& settings_;
    std::vector<Login> logins_;
    Stamp stamp_ = 0;
    /// Until it has been read at or after this time, the file may change without its stamp.
    std::optional<Clock::time_point> settled_;
    std::map<std::string, Allowance> allowances_;
};

}  // namespace tacit::serve
