#pragma once

#include <map>
#include <unordered_map>
#include <variant>

#include "serve/http/http.hpp"
#include "serve/store/registry.hpp"
#include "serve/store/stamps.hpp"

namespace tacit::serve {

/// Who may use a route.
enum class Access {
    anyone,
    service,
    person,   ///< By their login, their page or one of their apps.
    account,  ///< By their login or their page.
};

struct Caller {
    Login login;
    /// Unless they gave the login's own secret.
    std::optional<std::int64_t> device;
};

inline constexpr const char* cookie_name = "__Host-tacit";

/// What each of some keys may still do. It fills up at a steady rate.
class Allowances {
public:
    Allowances(double a_second, double at_once) : a_second_(a_second), at_once_(at_once) {}

    [[nodiscard]] bool has_any(const std::string& key) { return left_to(key) >= 1; }
    /// False if there is nothing left.
    bool spend(const std::string& key);

private:
    double& left_to(const std::string& key);

    double a_second_, at_once_;
    std::map<std::string, std::pair<double, Clock::time_point>> left_;
};

/// Every guard of every route: who is calling, from which site, and how often.
class Gate {
public:
    /// Throws logic::InputError if the logins cannot be read. If that happens later, nobody gets
    /// in.
    explicit Gate(const Settings& settings);

    [[nodiscard]] std::variant<Caller, Reply> admit(const Head& head, Access access);

    [[nodiscard]] bool has_logins() const { return !trouble_; }
    /// These are as the file stood at the last `admit`.
    [[nodiscard]] const Login* person_named(const std::string& name) const;
    [[nodiscard]] const Login* login_with(const std::string& hash) const;
    [[nodiscard]] std::vector<std::string> people() const;

    /// For the routes that anyone may try a secret on: the refusal, if that cannot be done now.
    [[nodiscard]] std::optional<Reply> before_guess(const std::string& client);
    void note_wrong_guess(const std::string& client) { guesses_.spend(client); }

private:
    [[nodiscard]] std::variant<Caller, Reply> admit_reviewer(const Head& head) const;
    [[nodiscard]] bool is_own_origin(const Head& head) const;
    [[nodiscard]] std::optional<Caller> identify(const Credentials& given, bool& is_app) const;
    [[nodiscard]] Reply refuse_stranger(const Head& head, Access access, bool has_guessed);
    void refresh();
    void read();

    const Settings& settings_;
    /// By the hashes of their secrets, which the time to find one tells nothing useful of.
    std::unordered_map<std::string, Login> logins_;
    std::map<std::string, const Login*> people_;
    StampWatch file_;
    /// Why there are no logins.
    std::optional<logic::Location> trouble_;
    Allowances requests_;
    Allowances guesses_{limits::guesses_a_second, limits::guesses_at_once};
};

}  // namespace tacit::serve
