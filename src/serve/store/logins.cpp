#include "serve/store/logins.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <gnutls/crypto.h>
#include <sys/stat.h>

#include <array>

#include "logic/diagnostic.hpp"
#include "readers/io/cells.hpp"
#include "readers/io/text.hpp"
#include "serve/store/system.hpp"
#include "workspace/files.hpp"

namespace tacit::serve {
namespace {

namespace fs = std::filesystem;
using logic::InputError;

constexpr std::size_t hash_bytes = 32;

std::string_view role_word(Role role) {
    return role == Role::person ? "person" : "service";
}

template <std::size_t size>
std::string hexadecimal(const std::array<unsigned char, size>& bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const unsigned char byte : bytes) text += {digits[byte / 16], digits[byte % 16]};
    return text;
}

/// A colon ends the name in HTTP's Basic scheme, and a person's name is also their folder's.
bool is_login_name(const std::string& name) {
    return !name.empty() && name == readers::visible(name) && name == readers::printable(name) &&
           name.find_first_of(":/") == std::string::npos && !name.starts_with('.');
}

std::string_view take_word(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find(' '));
    line = readers::trimmed(line.substr(word.size()));
    return word;
}

Login parse_login(std::string_view line, const logic::Location& where) {
    const std::string_view role = take_word(line);
    const std::string_view hash = take_word(line);
    const std::string name(line);
    if (!readers::is_among(role, "person service") || hash.size() != 2 * hash_bytes ||
        hash.find_first_not_of("0123456789abcdef") != hash.npos || !is_login_name(name)) {
        throw InputError(where, "this is not a line that `tacit login` wrote; remove it");
    }
    return {name, role == "person" ? Role::person : Role::service, std::string(hash)};
}

/// Replaces the file in one step, while no other process is changing it.
template <typename Change>
void change_logins(const std::string& file, Change change) {
    const fs::path path = fs::weakly_canonical(fs::absolute(file));
    const workspace::Descriptor folder(path.parent_path(), O_RDONLY | O_DIRECTORY);
    folder.lock();
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    std::vector<Login> logins = exists ? read_logins(file) : std::vector<Login>();
    change(logins);

    std::string text = "# Who may use `tacit serve`: a role, the hash of a secret, and a name.\n";
    for (const auto& [name, role, hash] : logins) {
        text += fmt::format("{} {} {}\n", role_word(role), hash, name);
    }
    const fs::path draft = path.string() + ".draft";
    fs::remove(draft);
    workspace::create_file(draft, text);
    if (exists) {  // The server must still be able to read what root has changed.
        checked(chown(draft.c_str(), old.st_uid, old.st_gid), "cannot keep the logins' owner");
        checked(chmod(draft.c_str(), old.st_mode & ALLPERMS), "cannot keep the logins' mode");
    }
    workspace::move_file(draft, path);
}

}  // namespace

std::string hash_of(std::string_view secret) {
    std::array<unsigned char, hash_bytes> hash{};
    if (gnutls_hash_fast(GNUTLS_DIG_SHA256, secret.data(), secret.size(), hash.data()) != 0) {
        throw std::runtime_error("cannot hash a secret");
    }
    return hexadecimal(hash);
}

std::string new_secret() {
    std::array<unsigned char, 16> bytes{};
    checked(getentropy(bytes.data(), bytes.size()), "cannot make a secret");
    return hexadecimal(bytes);
}

std::string login_name(const std::string& name) {
    std::string composed = readers::composed(name);
    if (!is_login_name(composed)) {
        throw InputError({}, fmt::format("{} cannot be a login's name, which has no colon or "
                                         "slash, and starts with no dot or space",
                                         readers::cited(name)));
    }
    return composed;
}

std::vector<Login> read_logins(const std::string& file) {
    const std::string text = readers::read_text(file);
    std::vector<Login> logins;
    logic::Location where{file};
    for (std::string_view rest = text; !rest.empty();) {
        ++where.line;
        const std::string_view line = readers::trimmed(readers::take_line(rest));
        if (!line.empty() && !line.starts_with('#')) logins.push_back(parse_login(line, where));
    }
    return logins;
}

std::string grant_login(const std::string& file, const std::string& name, Role role) {
    const std::string composed = login_name(name);
    std::string secret = new_secret();
    change_logins(file, [&](std::vector<Login>& logins) {
        std::erase_if(logins, [&](const Login& login) {
            if (login.name == composed && login.role != role) {
                throw InputError({file}, fmt::format("{} is a {}; revoke that login first",
                                                     composed, role_word(login.role)));
            }
            return login.name == composed;
        });
        logins.push_back({composed, role, hash_of(secret)});
    });
    return secret;
}

void revoke_login(const std::string& file, const std::string& name) {
    const std::string composed = readers::composed(name);
    change_logins(file, [&](std::vector<Login>& logins) {
        if (std::erase_if(logins, [&](const Login& each) { return each.name == composed; }) == 0) {
            throw InputError({file}, fmt::format("{} has no login", readers::cited(name)));
        }
    });
}

}  // namespace tacit::serve
