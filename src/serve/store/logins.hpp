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

/// 128 random bits, in hexadecimal.
[[nodiscard]] std::string new_secret();
[[nodiscard]] std::string hash_of(std::string_view secret);

/// In its one spelling, if it can be a login's.
[[nodiscard]] std::string login_name(const std::string& name);

[[nodiscard]] std::vector<Login> read_logins(const std::string& file);

/// Gives `name` a new secret in place of any that it had, and returns it. Makes the file if need
/// be.
[[nodiscard]] std::string grant_login(const std::string& file, const std::string& name, Role role);

void revoke_login(const std::string& file, const std::string& name);

}  // namespace tacit::serve
