#pragma once

#include "workspace/database.hpp"
#include "workspace/files.hpp"

namespace tacit::workspace {

inline constexpr std::string_view policy_name = "policy.pl";
inline constexpr std::string_view knowledge_name = "knowledge.pl";
inline constexpr std::string_view database_name = "tacit.db";

/// Why the policy changed: the columns of `versions` that `schema.hpp` describes.
struct Event {
    Value name;
    Value summary;
    Value suggestion;
    Value back_to;
};

/// Makes a workspace in a folder that is new or empty.
void create(const fs::path& folder, std::string_view policy, std::string_view knowledge);

/// The user's own workspace that holds the working directory, if there is one.
[[nodiscard]] std::optional<fs::path> enclosing_workspace();

/// Half a policy may lack a deny rule. So this waits until nobody is writing the workspace's policy
/// or its knowledge, and throws logic::InputError if that takes over a second.
void await_writers(const fs::path& folder);

/// Throws logic::InputError, and changes nothing, unless this tacit can use the workspace.
/// False if its database or its files have yet to be upgraded.
bool check_format(const fs::path& folder);

/// A workspace that no other thread or process is changing. Opening one finishes what a crash left
/// undone, and keeps any hand edit of the policy as a version.
class Folder {
public:
    explicit Folder(fs::path path);

    [[nodiscard]] Database& database() { return database_; }
    /// The bytes of the policy's latest version.
    [[nodiscard]] const std::string& policy() const { return policy_; }

    /// Makes `text` the policy and its latest version: both, or even after a crash neither.
    void replace_policy(std::string text, const Event& event);
    /// As `replace_policy`, with the bytes of an earlier version.
    void restore_policy(std::int64_t version, const Event& event);

    /// Lets others at the workspace. From now on the database is a copy, whose changes are lost,
    /// and the policy cannot be replaced.
    void detach();

private:
    [[nodiscard]] fs::path policy_file() const;
    [[nodiscard]] fs::path draft_of(std::int64_t version) const;
    void discard_draft();

    fs::path path_;
    Descriptor lock_;
    Database database_;
    std::int64_t version_ = 0;
    std::string policy_;
    bool is_detached_ = false;
};

}  // namespace tacit::workspace
