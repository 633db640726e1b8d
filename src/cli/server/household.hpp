#pragma once

#include "cli/arguments.hpp"
#include "serve/store/household.hpp"

/// The flags that the server shares with the commands that administer it.
namespace tacit::cli {

inline constexpr Option logins_option{"logins", "FILE",
                                      "the file of logins; with --each, DIR/logins.txt by default"};

/// From `--each` and `--logins`. Without the first it is the installed service's.
[[nodiscard]] serve::Household household_of(const Arguments& arguments);

/// The value of a flag that takes the address of a server, with no slash at its end.
[[nodiscard]] std::optional<std::string> address_of(const Arguments& arguments,
                                                    std::string_view flag);

}  // namespace tacit::cli
