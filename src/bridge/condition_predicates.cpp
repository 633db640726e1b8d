// What prolog/tacit/shapes and spellings.pl know of patterns, networks and names.

#include <algorithm>
#include <unordered_map>

#include "bridge/foreign.hpp"
#include "bridge/predicates.hpp"
#include "request/network.hpp"
#include "request/pattern.hpp"
#include "request/pattern_set.hpp"
#include "request/spelling.hpp"

namespace tacit::bridge {
namespace {

/// A pattern, and the one that matches the loose spellings of its names.
struct ReadPattern {
    explicit ReadPattern(const std::string& text)
        : exact(text), loose(policy::loose_pattern(text)) {}

    policy::Pattern exact;
    policy::Pattern loose;
};

/// Rules try the same patterns on every request. But a pattern may come from a request, so only so
/// many are kept.
const ReadPattern& read_pattern(const std::string& text) {
    constexpr std::size_t most = 1U << 16U;
    thread_local std::unordered_map<std::string, ReadPattern> kept;
    if (kept.size() == most) kept.clear();
    return kept.try_emplace(text, text).first->second;
}

/// Each rule in turn asks about the same name.
const std::string& loosely_spelt(const std::string& name) {
    thread_local std::pair<std::string, std::string> last;
    if (name != last.first) last = {name, policy::loose_spelling(name)};
    return last.second;
}

/// pattern_match(+Pattern, +Name, -Outcome): `values(Atoms)`; `nearly(Atoms)` if only their loose
/// spellings match; `unknown`; or `fault(Text)` for what is no pattern. Fails if Name does not
/// match.
bool pattern_match(Arguments arguments) {
    try {
        const std::string text = arguments.text(0);
        const ReadPattern& pattern = read_pattern(text);
        const std::string name = arguments.text(1);
        if (policy::may_escape(name)) return arguments.unify(2, Term::atom("unknown"));
        auto values = pattern.exact.match(name);
        const char* const outcome = values ? "values" : "nearly";
        if (!values && !text.empty()) values = pattern.loose.match(loosely_spelt(name));
        if (!values) return false;
        const PlTerm_var list;
        PlTerm_tail tail(list);
        for (const std::string_view value : *values) {
            const PlTerm_var item;
            check(PL_unify_chars(item.C_, PL_ATOM | REP_UTF8, value.size(), value.data()));
            check(static_cast<int>(tail.append(item)));
        }
        return tail.close() && arguments.unify(2, PlCompound(outcome, PlTermv(list)));
    } catch (const std::invalid_argument& fault) {
        return arguments.unify(2, Term::compound("fault", {Term::string(fault.what())}));
    }
}

/// network_match(+Network, +Address, -Outcome): `true`, `unknown` for what is no address, or
/// `fault` for what is no network. Fails if Address lies outside.
bool network_match(Arguments arguments) {
    const auto network = policy::Network::parse(arguments.text(0));
    const auto address = policy::Network::address(arguments.text(1));
    if (network && address && !network->contains(*address)) return false;
    return arguments.unify(2, Term::atom(!network ? "fault" : address ? "true" : "unknown"));
}

/// pattern_pieces(+Pattern, -Pieces): `text(Atom)` and `hole(Spelling)`. Fails for what is no
/// pattern.
bool pattern_pieces(Arguments arguments) {
    try {
        const policy::Pattern pattern(arguments.text(0));
        std::vector<Term> pieces;
        for (std::size_t index = 0; const std::string& text : pattern.texts()) {
            if (!text.empty()) pieces.push_back(Term::compound("text", {Term::atom(text)}));
            if (index == pattern.holes().size()) break;
            const Term hole = Term::atom(spelling(pattern.holes()[index++]));
            pieces.push_back(Term::compound("hole", {hole}));
        }
        return arguments.unify(1, Term::list(pieces));
    } catch (const std::invalid_argument&) {
        return false;
    }
}

/// network_parts(+Network, -Cidr, -Bytes, -Prefix): fails for what is no network.
bool network_parts(Arguments arguments) {
    const auto network = policy::Network::parse(arguments.text(0));
    if (!network) return false;
    std::vector<Term> bytes;
    for (const std::uint8_t byte : network->bytes()) bytes.push_back(Term::integer(byte));
    return arguments.unify(1, Term::string(network->text())) &&
           arguments.unify(2, Term::list(bytes)) &&
           arguments.unify(3, Term::integer(network->prefix()));
}

/// Binds `list` to what `convert` makes of each of `items`.
template <typename Items, typename Convert>
bool unify_each(PlTerm list, const Items& items, Convert convert) {
    PlTerm_tail tail(list);
    for (const auto& item : items) {
        const PlFrame frame;
        check(static_cast<int>(tail.append(convert(item))));
    }
    return tail.close();
}

PlTerm position_term(std::size_t position) {
    return PlTerm_integer(static_cast<long>(position) + 1);
}

std::vector<std::string> texts_in(PlTerm list) {
    std::vector<std::string> texts;
    PlTerm_tail tail(list);
    for (PlTerm_var item; tail.next(item);) texts.push_back(to_text(item));
    return texts;
}

/// pattern_candidates(+Patterns, +Names, -Lists): for each name, the positions from 1 of the
/// patterns that it matches or nearly matches.
bool pattern_candidates(Arguments arguments) {
    std::vector<std::string> patterns = texts_in(arguments[0]);
    const policy::PatternSet exact(patterns);
    std::ranges::transform(patterns, patterns.begin(), policy::loose_pattern);
    const policy::PatternSet loose(patterns);
    return unify_each(arguments[2], texts_in(arguments[1]), [&](const std::string& name) {
        std::vector<std::size_t> found;
        std::ranges::set_union(exact.matching(name), loose.matching(policy::loose_spelling(name)),
                               back_inserter(found));
        const PlTerm_var list;
        check(static_cast<int>(unify_each(list, found, position_term)));
        return list;
    });
}

PlTerm entry_term(const policy::PatternSet::Entry& entry) {
    const std::wstring characters(entry.characters.begin(), entry.characters.end());
    const PlTerm_var text;
    check(PL_unify_wchars(text.C_, PL_STRING, characters.size(), characters.data()));
    return PlCompound("-", PlTermv(position_term(entry.from), text));
}

/// pattern_states(+Patterns, +Most, -States): each is `state(Depth, Matched, Entries)`, as
/// PatternSet has them, with positions from 1 and entries as `From-Characters`. Fails if overlaps
/// add more than Most.
bool pattern_states(Arguments arguments) {
    const auto states =
        policy::PatternSet(texts_in(arguments[0])).automaton(arguments[1].as_size_t());
    return states && unify_each(arguments[2], *states, [](const policy::PatternSet::State& state) {
               const PlTerm_var matched;
               const PlTerm_var entries;
               check(static_cast<int>(unify_each(matched, state.matched, position_term) &&
                                      unify_each(entries, state.entries, entry_term)));
               return PlCompound("state", PlTermv(PlTerm_integer(static_cast<long>(state.depth)),
                                                  matched, entries));
           });
}

/// name_likeness(+Name, -Likeness): its loose spelling, or "" for a wayward path.
bool name_likeness(Arguments arguments) {
    const std::string name = arguments.text(0);
    return arguments.unify(
        1, to_prolog_string(policy::is_wayward_path(name) ? "" : policy::loose_spelling(name)));
}

/// loose_pattern(+Pattern, -String)
bool loose_pattern(Arguments arguments) {
    return arguments.unify(1, to_prolog_string(policy::loose_pattern(arguments.text(0))));
}

}  // namespace

void register_condition_predicates() {
    define<pattern_match>("pattern_match", 3);
    define<pattern_pieces>("pattern_pieces", 2);
    define<pattern_candidates>("pattern_candidates", 3);
    define<pattern_states>("pattern_states", 3);
    define<network_parts>("network_parts", 4);
    define<name_likeness>("name_likeness", 2);
    define<loose_pattern>("loose_pattern", 2);
    define<network_match>("network_match", 3);
}

}  // namespace tacit::bridge
