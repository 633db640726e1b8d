#include "ilp/bottom_up/fragments.hpp"

#include <algorithm>

namespace tacit::ilp {
namespace {

/// Ways kept to bind one variable. Where many literals give the same value, the first stand for
/// all.
constexpr std::size_t max_suppliers = 6;
constexpr std::size_t max_bridges = 2'000;

Fragment::Numbers merged(const Fragment::Numbers& left, const Fragment::Numbers& right) {
    Fragment::Numbers both(left.size() + right.size(), boost::container::default_init);
    both.erase(std::set_union(left.begin(), left.end(), right.begin(), right.end(), both.begin()),
               both.end());
    return both;
}

bool is_input(const Literal& literal, std::size_t slot) {
    return literal.mode->slots[slot].role == Mode::Role::input;
}

}  // namespace

bool Fragment::meets(const Fragment& other) const {
    return std::ranges::find_first_of(locals, other.locals) != locals.end();
}

Fragments::Fragments(BottomClause bottom, std::size_t columns, std::size_t max_length)
    : bottom_(std::move(bottom)), columns_(columns), max_length_(max_length) {
    find_paths();
    if (columns_ > 1) find_bridges();
    std::vector<Fragment> unsorted = std::exchange(paths_, {});
    paths_.reserve(unsorted.size());
    for (std::size_t length = 0; paths_.size() < unsorted.size(); ++length) {
        for (Fragment& path : unsorted) {
            if (path.length == length) paths_.push_back(std::move(path));
        }
    }
}

Fragment Fragments::single(std::uint32_t position) const {
    const Literal& literal = bottom_.literals[position];
    Fragment fragment{{position}, {}, literal.mode->length};
    for (const Term arg : literal.args) {
        if (arg.is_variable() && arg.index() >= columns_) {
            fragment.locals = merged(fragment.locals, {static_cast<std::uint32_t>(arg.index())});
        }
    }
    return fragment;
}

void Fragments::find_paths() {
    std::vector<std::vector<std::size_t>> suppliers(bottom_.values.size());  // Into `paths_`.
    for (std::uint32_t position = 0; position < bottom_.literals.size(); ++position) {
        const Literal& literal = bottom_.literals[position];
        std::vector<Fragment> ways{single(position)};
        if (ways.front().length > max_length_) continue;
        for (std::size_t slot = 0; slot < literal.args.size(); ++slot) {
            if (!is_input(literal, slot) || literal.args[slot].index() < columns_) continue;
            std::vector<Fragment> supplied;
            for (const Fragment& way : ways) {
                for (const std::size_t supplier : suppliers[literal.args[slot].index()]) {
                    if (auto both = join(way, paths_[supplier]))
                        supplied.push_back(std::move(*both));
                }
            }
            ways = std::move(supplied);
        }
        for (Fragment& way : ways) {
            for (std::size_t slot = 0; slot < literal.args.size(); ++slot) {
                if (literal.mode->slots[slot].role != Mode::Role::output) continue;
                auto& known = suppliers[literal.args[slot].index()];
                if (known.size() < max_suppliers) known.push_back(paths_.size());
            }
            paths_.push_back(std::move(way));
        }
    }
}

std::uint64_t Fragments::head_variables(const Fragment& fragment) const {
    std::uint64_t used = 0;
    for (const std::uint32_t position : fragment.literals) {
        for (const Term arg : bottom_.literals[position].args) {
            if (arg.is_variable() && arg.index() < columns_)
                used |= std::uint64_t{1} << arg.index();
        }
    }
    return used;
}

void Fragments::find_bridges() {
    std::vector<std::uint64_t> heads;
    std::vector<std::vector<std::size_t>> ending_at(bottom_.values.size());
    for (const Fragment& path : paths_) {
        const Literal& last = bottom_.literals[path.literals.back()];
        for (std::size_t slot = 0; slot < last.args.size(); ++slot) {
            if (last.mode->slots[slot].role == Mode::Role::output) {
                ending_at[last.args[slot].index()].push_back(heads.size());
            }
        }
        heads.push_back(head_variables(path));
    }
    for (const auto& ends : std::span(ending_at).subspan(columns_)) {
        for (std::size_t i = 0; i < ends.size(); ++i) {
            for (std::size_t j = 0; j < i && paths_.size() < heads.size() + max_bridges; ++j) {
                if ((heads[ends[i]] & heads[ends[j]]) != 0) continue;
                if (auto bridge = join(paths_[ends[i]], paths_[ends[j]])) {
                    paths_.push_back(std::move(*bridge));
                }
            }
        }
    }
}

std::optional<Fragment> Fragments::join(const Fragment& left, const Fragment& right) const {
    std::size_t length = left.length;
    for (const std::uint32_t position : right.literals) {
        if (std::ranges::count(left.literals, position) == 0) {
            length += bottom_.literals[position].mode->length;
        }
    }
    if (length > max_length_) return std::nullopt;
    return Fragment{merged(left.literals, right.literals), merged(left.locals, right.locals),
                    length};
}

std::size_t Fragments::signature(const Fragment& fragment,
                                 std::optional<std::uint32_t> blank) const {
    // Each local variable is coloured by the literals it is in, twice over; sums ignore order.
    const std::size_t locals = fragment.locals.size();
    boost::container::small_vector<std::size_t, 32> colours(2 * locals);
    auto before = std::span(colours.data(), locals);
    auto after = std::span(colours.data() + locals, locals);
    struct Argument {
        /// Its place among the local variables; past the end for anything else, which has a hash.
        std::size_t local;
        std::size_t hash;
    };
    boost::container::small_vector<Argument, 32> arguments;
    for (const std::uint32_t position : fragment.literals) {
        for (const Term arg : bottom_.literals[position].args) {
            const auto place = arg.is_variable() ? std::ranges::find(fragment.locals, arg.index())
                                                 : fragment.locals.end();
            const bool omitted = position == blank && !arg.is_variable();
            arguments.push_back({static_cast<std::size_t>(place - fragment.locals.begin()),
                                 omitted ? 1 : arg.hash()});
        }
    }
    std::size_t sum = 0;
    for (int round = 0; round < 3; ++round) {
        sum = 0;
        const Argument* next = arguments.data();
        for (const std::uint32_t position : fragment.literals) {
            const Literal& literal = bottom_.literals[position];
            const std::span own(next, literal.args.size());
            next += own.size();
            std::size_t hash = literal.mode->goal.hash();
            for (const Argument& arg : own)
                hash = logic::mix(hash, arg.local < locals ? before[arg.local] : arg.hash);
            for (std::size_t slot = 0; round < 2 && slot < own.size(); ++slot) {
                if (own[slot].local < locals) after[own[slot].local] += logic::mix(hash, slot);
            }
            sum += hash;
        }
        std::swap(before, after);
    }
    return sum;
}

std::vector<Literal> Fragments::literals(const Fragment& fragment,
                                         std::optional<std::uint32_t> last) const {
    Fragment::Numbers named;  // The local variables, in order of appearance.
    const auto is_new = [&](Term arg) {
        return arg.is_variable() && arg.index() >= columns_ &&
               std::ranges::count(named, arg.index()) == 0;
    };
    // Of the literals whose inputs are bound, tests come first, then those nearest the last one.
    const auto lateness = [&](std::uint32_t position) {
        const Literal& literal = bottom_.literals[position];
        bool ready = position != last;
        bool test = true;
        std::size_t newest = 0;
        for (std::size_t slot = 0; slot < literal.args.size(); ++slot) {
            const Term arg = literal.args[slot];
            ready = ready && !(is_input(literal, slot) && is_new(arg));
            test = test && !is_new(arg);
            if (arg.is_variable() && arg.index() >= columns_ && !is_new(arg)) {
                newest = std::max<std::size_t>(
                    newest, std::ranges::find(named, arg.index()) - named.begin() + 1);
            }
        }
        return std::tuple(!ready, !test, named.size() - newest, position);
    };

    std::vector<Literal> ordered;
    ordered.reserve(fragment.literals.size());
    for (auto left = fragment.literals; !left.empty();) {
        const auto next = std::ranges::min_element(left, {}, lateness);
        Literal& literal = ordered.emplace_back(bottom_.literals[*next]);
        left.erase(next);
        for (Term& arg : literal.args) {
            if (is_new(arg)) named.push_back(static_cast<std::uint32_t>(arg.index()));
            if (arg.is_variable() && arg.index() >= columns_) {
                arg = Term::variable(columns_ +
                                     (std::ranges::find(named, arg.index()) - named.begin()));
            }
        }
    }
    return ordered;
}

Fragment Fragments::replace(Fragment fragment, std::uint32_t position, Literal literal) {
    fragment.literals.erase(std::ranges::find(fragment.literals, position));
    fragment.literals.push_back(static_cast<std::uint32_t>(bottom_.literals.size()));
    bottom_.literals.push_back(std::move(literal));
    return fragment;
}

}  // namespace tacit::ilp
