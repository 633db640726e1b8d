#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "serve/store/logins.hpp"
#include "workspace/database.hpp"

namespace tacit::serve {

/// Something that is signed in as a person, by a secret of its own. It ends with their login.
struct Device {
    std::int64_t id;
    /// The hash of that login.
    std::string login;
    /// An app may use only the public routes.
    bool is_app;
    std::string label;
    /// When it signed in, and to within an hour when it was last used.
    std::int64_t made, seen;
};

/// The secret is in the fragment, which no proxy logs and no preview of the link uses up.
[[nodiscard]] inline std::string invitation_link(const std::string& url,
                                                 const std::string& secret) {
    return url + "/invite#" + secret;
}

/// What a household keeps outside its workspaces, in a database beside them. It is opened for each
/// use, since the administrator's commands change it too. Whatever goes wrong is a
/// logic::InputError.
class Registry {
public:
    static constexpr std::string_view file_name = ".household.db";

    /// Makes it, if the folder has none.
    static void create(const std::filesystem::path& folder);
    explicit Registry(const std::filesystem::path& folder);

    [[nodiscard]] std::string bytes() const { return database_.bytes(); }

    /// Where people reach the server, if the administrator has said; or else where it last
    /// listened.
    [[nodiscard]] std::optional<std::string> url();
    void set_url(const std::string& url, bool is_stated);

    struct Owner {
        /// By this the apps tell people apart, so it never changes, and is never anyone else's.
        std::string tracker_id;
        /// Of their notices. It cannot be guessed.
        std::string topic;
        /// Where their posts are passed on to, if anywhere.
        std::string forward;
    };

    /// The first use of a name enrols it.
    [[nodiscard]] Owner owner(const std::string& name);
    [[nodiscard]] bool is_enrolled(const std::string& name);
    [[nodiscard]] std::optional<std::string> owner_with(std::string_view tracker_id);
    void set_forward(const std::string& name, const std::string& address);
    [[nodiscard]] std::vector<std::string> forwarding_owners();
    void remove(const std::string& name);

    /// Returns its secret. It takes the place of any that is unused.
    [[nodiscard]] std::string invite(const Login& login);
    /// The hash of the login that an invitation is for. This uses it up.
    [[nodiscard]] std::optional<std::string> accept(std::string_view secret);

    /// Returns its secret. Past the limit, the device that has gone longest unused is signed out.
    [[nodiscard]] std::string add_device(const Login& login, bool is_app, std::string_view label);
    /// Notes that it has been used.
    [[nodiscard]] std::optional<Device> find_device(std::string_view secret);
    [[nodiscard]] std::vector<Device> devices(const Login& login);
    [[nodiscard]] bool end_device(const Login& login, std::int64_t id);

    /// The owners, by tracker id, whose cards on the viewer's phone say more than a name.
    [[nodiscard]] std::map<std::string, std::string> marked_cards(const std::string& viewer);
    void mark_card(const std::string& viewer, const std::string& tracker_id, bool is_marked);

private:
    std::optional<std::string> text(std::string_view sql,
                                    std::initializer_list<workspace::Value> parameters = {});

    workspace::Database database_;
};

}  // namespace tacit::serve
