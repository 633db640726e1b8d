#pragma once

#include "cli/arguments.hpp"
#include "places/method.hpp"

namespace tacit::cli {

inline constexpr Option sure_option{
    "sure", "P", "ask the owner when unsure, so that a share P of the other decisions is right"};

/// `--sure`.
[[nodiscard]] std::optional<double> sureness(const Arguments& arguments);

inline constexpr Option width_option{
    "width", "C", "a mixture's cuboids reach C standard deviations (default 1.5)"};
inline constexpr Option unlabelled_option{"unlabelled", "FILE",
                                          "let the mixtures also see this location history"};
inline constexpr Option unlabelled_weight_option{
    "unlabelled-weight", "W", "an unlabelled position counts as W decisions (default 0.1)"};

/// The paper's strategies, and then ours.
[[nodiscard]] std::vector<std::string> strategy_names();

/// Throws UsageError unless `strategy` is one of those.
[[nodiscard]] places::Method method_named(std::string_view strategy);

/// Applies the three options above. The policy's zone must be settled.
void read_method_options(const Arguments& arguments, places::Method& method);

}  // namespace tacit::cli
