#pragma once

#include "cli/arguments.hpp"
#include "logic/term.hpp"
#include "serve/store/settings.hpp"

/// The page that is linked into the program, for the commands that serve it or write it.
namespace tacit::cli {

inline constexpr Option tiles_option{"tiles", "URL",
                                     "draw map tiles from https://HOST/{z}/{x}/{y}.png; the host "
                                     "will learn which places you look at"};
inline constexpr Option attribution_option{"attribution", "TEXT",
                                           "the credit that the tiles' maker asks for"};

/// As `prolog/tacit/web/review.pl` takes them.
[[nodiscard]] logic::Term page_files();
[[nodiscard]] logic::Term tiles(const Arguments& arguments);

/// It needs an engine.
[[nodiscard]] serve::Page live_page(const Arguments& arguments, bool is_household);

}  // namespace tacit::cli
