#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Who may use the server. Whatever goes wrong is a logic::InputError.
namespace tacit::serve {

enum class Role { person, service };

struct Login {
    std::string name;
    Role role;
    /// The SHA-256 of the secret, in hexadecimal. A secret is too long to guess, so a slower hash
    /// would add nothing.
    std::string hash;
};

[[nodiscard]] std::vector<Login> read_logins(const std::string& file);

/// The login that has this secret, if any. The time that it takes tells nothing of the others'.
[[nodiscard]] const Login* find_login(const std::vector<Login>& logins, std::string_view secret);

/// Gives `name` a new secret in place of any that it had, and returns it. Makes the file if need
/// be.
[[nodiscard]] std::string grant_login(const std::string& file, const std::string& name, Role role);

void revoke_login(const std::string& file, const std::string& name);

}  // namespace tacit::serve
