#include "cli/server/page.hpp"

#include "bridge/engine.hpp"

extern "C" [[gnu::visibility("hidden")]] const char tacit_page[];

namespace tacit::cli {

using logic::Term;

Term page_files() {
    std::vector<Term> files;
    for (const char* next = tacit_page; *next != '\0';) {
        const std::string_view name = next;
        const std::string_view text = next + name.size() + 1;
        files.push_back(Term::compound("-", {Term::atom(name), Term::string(text)}));
        next += name.size() + text.size() + 2;
    }
    return Term::list(files);
}

Term tiles(const Arguments& arguments) {
    const auto address = arguments.text("tiles");
    const auto credit = arguments.text("attribution");
    if (credit && !address) throw UsageError("--attribution needs --tiles");
    if (!address) return Term::atom("none");
    return Term::compound("tiles", {Term::string(*address), Term::string(credit.value_or(""))});
}

serve::Page live_page(const Arguments& arguments, bool is_household) {
    const Term goal = Term::compound(
        "live_page", {page_files(), tiles(arguments), Term::atom(is_household ? "true" : "false"),
                      Term::variable(0)});
    const Term made = bridge::call("tacit_review", goal)[3];
    serve::Page page{std::string(made[0].name()), std::string(made[1].name()),
                     std::string(made[2].name())};
    const std::vector<Term> routes = list_items(made[3]).value();
    for (const Term route : routes) page.routes.emplace_back(route[0].name(), route[1].name());
    return page;
}

}  // namespace tacit::cli
