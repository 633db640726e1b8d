#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "request/request.hpp"
#include "spacetime/cuboid.hpp"

/// Deciding for a process that runs for months. A Term is never freed, so nothing here makes one of
/// what a request carries.
namespace tacit::bridge {

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

/// A policy::Request with its names as a table would spell them. One that is left out is empty.
struct PlainRequest {
    std::array<std::string, policy::field_count> fields;
    spacetime::Context context;
    NamedTexts attributes;
    /// What the asker says that each field's name is the id of. Most are empty.
    std::array<std::string, policy::field_count> types;
};

/// A bit for each field that some rule tests, and then one for the position or the time.
using TestedParts = std::bitset<policy::field_count + 1>;

[[nodiscard]] TestedParts tested_parts();

struct Ruling {
    enum class Kind {
        silence,
        allow,
        deny,  ///< A deny rule holds, or might.
        ask,
        fault,
    };

    Kind kind = Kind::silence;
    /// Where the deciding rule is written.
    std::string rule;
    std::string fault;
};

/// What the policy cannot make sense of is a fault, and is not thrown.
[[nodiscard]] Ruling rule_on(const PlainRequest& request);

/// As `explain`.
[[nodiscard]] std::string explain_plain(const PlainRequest& request);

/// A JSON object of the request's parts, and of the `text` that asks the owner about it.
[[nodiscard]] std::string question_json(const PlainRequest& request);

/// Finishes bringing the files of an older workspace up to date.
void upgrade_workspace(const std::string& folder);

/// The text of knowledge files, as bytes for any engine.
[[nodiscard]] std::string read_sources(std::span<const std::string> files);
/// Puts those in force in place of all other knowledge, and returns the warnings.
std::vector<logic::Diagnostic> load_sources(const std::string& sources, bool trust);

/// The untrusted knowledge in force, as bytes that any engine can restore far sooner than load.
[[nodiscard]] std::string knowledge_image();
void restore_image(const std::string& image);

/// The boxes of the cuboids in force.
[[nodiscard]] std::vector<spacetime::Box> policy_boxes();

/// The named place, in words, for which a rule allows the request. Empty if there is none.
[[nodiscard]] std::string allowed_place(const PlainRequest& request);

/// The policy allows this action to nobody else. Nothing if it may allow it to anyone.
[[nodiscard]] std::optional<std::vector<std::string>> policy_audience(const std::string& action);

/// Whether the policy has the rule that denies everything.
[[nodiscard]] bool is_paused();

/// A request to one of the routes that Prolog answers.
struct PageRequest {
    /// `page` for those of `web/review.pl`, or `household` for those of `household/routes.pl`.
    std::string table;
    std::string method;
    std::string name;
    /// A JSON object.
    std::string body;
};

/// An HTTP status and JSON, from the open workspace.
[[nodiscard]] std::pair<unsigned, std::string> page_reply(const PageRequest& request);

}  // namespace tacit::bridge
