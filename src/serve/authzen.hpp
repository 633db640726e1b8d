#pragma once

#include "serve/http.hpp"
#include "serve/policies.hpp"

/// The OpenID AuthZEN Authorization API 1.0, but for its searches.
namespace tacit::serve {

inline constexpr std::string_view evaluation_path = "/access/v1/evaluation";
inline constexpr std::string_view evaluations_path = "/access/v1/evaluations";
inline constexpr std::string_view metadata_path = "/.well-known/authzen-configuration";

/// For a request to either of the first two paths.
[[nodiscard]] Route evaluation_route(const Head& head, Policies& policies,
                                     const Defaults& defaults);

/// For the server that is reached at `url`.
[[nodiscard]] Reply metadata(const std::string& url);

}  // namespace tacit::serve
