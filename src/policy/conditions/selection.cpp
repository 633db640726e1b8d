#include "policy/conditions/selection.hpp"

#include <algorithm>

#include "policy/conditions/length.hpp"

namespace tacit::policy {
namespace {

using Class = FieldTests::Classes::value_type;

/// Local search over the classes to include and to exclude. Given those, each name is added or
/// excepted if that pays, whatever becomes of the others.
class Selection {
public:
    Selection(std::size_t field, std::span<const Worth> worths, const SelectionRules& rules,
              const FieldTests& tests, bool has_classes)
        : field_(field),
          worths_(worths),
          rules_(&rules),
          name_price_(rules.penalty * tests.item_bits(field, FieldTest::Kind::names)),
          listing_price_(name_price_ + (has_classes ? rules.penalty * apart_bits : 0)),
          class_price_(rules.penalty * tests.item_bits(field, FieldTest::Kind::classes)),
          counts_(worths.size()) {
        for (std::size_t value = 0; value < worths.size(); ++value) total_ += worth(value, {});
    }

    /// What the selection saves, less its price.
    [[nodiscard]] double total() const { return total_; }

    void pass_all() {
        passes_all_ = true;
        for (std::size_t value = 0; value < counts_.size(); ++value) {
            total_ += worth(value, {.included = 1}) - worth(value, {});
            counts_[value].included = 1;
        }
    }

    /// Includes or excludes the class, or takes that back.
    void toggle(const Class& of, bool excluding) {
        total_ += gain(of, excluding);
        auto& chosen = excluding ? excluded_ : included_;
        const int step = std::erase(chosen, &of) > 0 ? -1 : 1;
        if (step > 0) chosen.push_back(&of);
        for (const std::uint32_t value : of.second)
            counts_[value] = counts_[value].moved(excluding, step);
    }

    void improve(std::span<const Class* const> includable, std::span<const Class* const> all) {
        while (true) {
            std::pair<const Class*, bool> best{};
            double most = ilp::negligible;
            for (const bool excluding : {false, true}) {
                if (excluding ? !rules_->may_exclude : passes_all_) continue;
                // Most classes are not chosen yet, and share what choosing does for each value.
                std::vector<double> savings(counts_.size());
                for (std::size_t value = 0; value < savings.size(); ++value)
                    savings[value] = saving(value, excluding, 1);
                for (const Class* of : excluding ? all : includable) {
                    if (const double saved = gain(*of, excluding, savings); saved > most)
                        std::tie(most, best) = std::pair(saved, std::pair(of, excluding));
                }
            }
            if (best.first == nullptr) return;
            toggle(*best.first, best.second);
        }
    }

    [[nodiscard]] std::optional<std::vector<FieldTest>> tests(
        std::span<const Term> values, const FieldTests::Classes& classes) const {
        using Kind = FieldTest::Kind;
        FieldTest within{field_, included_.empty() ? Kind::names : Kind::classes};
        FieldTest excepted{field_, Kind::names, {}, true};
        double spared = 0;
        for (const Class* of : included_) within.items.push_back(of->first);
        for (std::size_t value = 0; value < counts_.size(); ++value) {
            if (counts_[value].excluded > 0) continue;
            const double saved = worth(value, counts_[value]);
            if (counts_[value].included == 0) {
                // Among classes, a class's own name would stand for its members too.
                const bool is_ambiguous = !included_.empty() && classes.contains(values[value]);
                if (saved > 0 && !is_ambiguous) within.items.push_back(values[value]);
            } else if (saved > worths_[value].bits) {
                excepted.items.push_back(values[value]);
                spared += saved - worths_[value].bits;
            }
        }
        if (!passes_all_ && within.items.empty()) return std::nullopt;
        std::vector<FieldTest> all;
        if (!passes_all_) all.push_back(within);
        if (spared > rules_->penalty * apart_bits) all.push_back(excepted);
        for (const Class* of : excluded_) all.push_back({field_, Kind::classes, {of->first}, true});
        for (FieldTest& test : all) std::ranges::sort(test.items);
        return all;
    }

private:
    /// How many of the chosen classes hold a value.
    struct Counts {
        int included = 0;
        int excluded = 0;

        [[nodiscard]] Counts moved(bool excluding, int step) const {
            return {included + (excluding ? 0 : step), excluded + (excluding ? step : 0)};
        }
    };

    [[nodiscard]] double worth(std::size_t value, Counts counts) const {
        const auto [bits, decided_bits] = worths_[value];
        if (counts.excluded > 0) return 0;
        if (counts.included == 0) return std::max(0.0, bits - listing_price_);
        return rules_->may_exclude && decided_bits < -name_price_ ? -name_price_ : bits;
    }

    [[nodiscard]] double saving(std::size_t value, bool excluding, int step) const {
        return worth(value, counts_[value].moved(excluding, step)) - worth(value, counts_[value]);
    }

    [[nodiscard]] double gain(const Class& of, bool excluding,
                              std::span<const double> savings = {}) const {
        const int step = std::ranges::count(excluding ? excluded_ : included_, &of) > 0 ? -1 : 1;
        double saved = -step * (class_price_ + (excluding ? rules_->penalty * apart_bits : 0));
        for (const std::uint32_t value : of.second)
            saved += step > 0 && !savings.empty() ? savings[value] : saving(value, excluding, step);
        return saved;
    }

    std::size_t field_;
    std::span<const Worth> worths_;
    const SelectionRules* rules_;
    double name_price_;
    /// That of adding a name.
    double listing_price_;
    double class_price_;
    std::vector<Counts> counts_;
    std::vector<const Class*> included_;
    std::vector<const Class*> excluded_;
    bool passes_all_ = false;
    double total_ = 0;
};

}  // namespace

std::optional<std::vector<FieldTest>> best_selection(std::size_t field,
                                                     std::span<const Worth> worths,
                                                     const SelectionRules& rules,
                                                     const RequestSpace& space,
                                                     const FieldTests& tests) {
    std::vector<const Class*> all;
    std::vector<const Class*> includable;
    for (const Class& of : tests.classes(field)) {
        all.push_back(&of);
        const auto is_wanted = [&](std::uint32_t value) { return worths[value].bits > 0; };
        if (std::ranges::any_of(of.second, is_wanted) && rules.may_include(of.first))
            includable.push_back(&of);
    }

    if (all.empty()) {
        Selection listing(field, worths, rules, tests, false);
        Selection excepting = listing;
        if (rules.may_pass_all) excepting.pass_all();
        return (excepting.total() >= listing.total() ? excepting : listing)
            .tests(space.values(field), {});
    }
    // One search builds up from nothing, and one carves the widest choice. The last only lists
    // names.
    std::vector<Selection> starts(2, Selection(field, worths, rules, tests, true));
    starts.emplace_back(field, worths, rules, tests, false);
    if (rules.may_pass_all) {
        starts[1].pass_all();
    } else if (!includable.empty()) {
        starts[1].toggle(
            *std::ranges::max(includable, {}, [](const Class* of) { return of->second.size(); }),
            false);
    }
    starts[0].improve(includable, all);
    starts[1].improve({}, all);
    starts[1].improve(includable, all);
    return std::ranges::max_element(starts, {}, &Selection::total)
        ->tests(space.values(field), tests.classes(field));
}

}  // namespace tacit::policy
