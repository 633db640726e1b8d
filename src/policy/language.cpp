#include "policy/language.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/clause.hpp"
#include "policy/prices.hpp"

namespace tacit::policy {
namespace {

using ilp::Mode;

/// What a constant costs when the values that it could take cannot be counted.
constexpr double uncounted_constant_bits = 4;

/// The knowledge, with `is_a/2` as a table of the classes of the requests' values. That is all that
/// the default modes ask of it.
class TabledClasses : public ilp::Prover {
public:
    TabledClasses(ilp::Prover& knowledge, const RequestSpace& space, const Hierarchy& hierarchy,
                  bool tabled)
        : knowledge_(knowledge), space_(space), hierarchy_(hierarchy), tabled_(tabled) {}

    std::optional<std::vector<Term>> facts(std::string_view name, std::size_t arity) override {
        if (!tabled_ || name != "is_a" || arity != 2) return knowledge_.facts(name, arity);
        std::vector<Term> table;
        std::unordered_set<Term> done;
        for (std::size_t field = 0; field < field_count; ++field) {
            for (const Term value : space_.values(field)) {
                if (!done.insert(value).second) continue;
                for (const Term above : hierarchy_.ancestors(value)) {
                    if (hierarchy_.children(above).empty()) continue;  // A name is not a class.
                    table.push_back(Term::compound("is_a", {value, above}));
                }
            }
        }
        return table;
    }

    ilp::Answers solve(Term goal, std::size_t limit) override {
        return knowledge_.solve(goal, limit);
    }

private:
    ilp::Prover& knowledge_;
    const RequestSpace& space_;
    const Hierarchy& hierarchy_;
    bool tabled_;
};

Mode read_mode(const Declaration& declaration) {
    try {
        return ilp::parse_mode(declaration.recall, declaration.goal);
    } catch (const std::invalid_argument& fault) {
        throw logic::InputError(declaration.where, fault.what());
    }
}

bool is_classing(const Mode& mode) {
    return mode.goal.is("is_a", 2) && mode.slots.size() == 2 &&
           mode.slots[0].role == Mode::Role::input && mode.slots[1].role == Mode::Role::constant;
}

}  // namespace

Language::Language(const Schema& schema, const RequestSpace& space, ilp::Prover& prover)
    : space_(space),
      hierarchy_(schema.is_a),
      strangers_(schema.strangers.begin(), schema.strangers.end()),
      prover_(std::make_unique<TabledClasses>(prover, space, hierarchy_, schema.default_bodies)),
      database_(*prover_),
      declared_(!schema.heads.empty() || !schema.default_bodies),
      absent_(!schema.defines_absent) {
    for (const std::string_view name : field_names) types_.push_back(Term::atom(name));
    types_.push_back(Term::atom("context"));
    read_heads(schema.heads);

    for (const Declaration& body : schema.bodies) add_mode(body, schema.default_bodies);
    const double mode_bits = 1 + bits_to_choose(modes_.size());
    for (Mode& mode : modes_) {
        mode.bits = mode_bits * (mode.goal.is("forall", 2) ? 2 : 1);
        mode.constant_bits = constant_bits(mode);
    }
    for (Mode& mode : descriptions_) {
        mode.bits = mode_bits;
        mode.rank = -1;
    }

    // Naming a field is the head's own syntax, so it costs only the name.
    modes_.reserve(modes_.size() + field_count);
    std::array<FieldTests::Modes, field_count> own{};
    for (std::size_t field = 0; field < field_count; ++field) {
        const auto classing = std::ranges::find_if(modes_, [&](const Mode& mode) {
            return is_classing(mode) && mode.slots[0].type == types_[field];
        });
        if (classing != modes_.end()) own[field].classing = &*classing;
        if (!named_[field] && declared_) continue;
        Mode& naming = modes_.emplace_back(ilp::parse_mode(
            Term::integer(1), Term::compound("=", {Term::compound("+", {types_[field]}),
                                                   Term::compound("#", {types_[field]})})));
        naming.constant_bits = bits_to_choose(space.values(field).size());
        own[field].naming = &naming;
    }
    tests_.emplace(space, hierarchy_, own);
}

void Language::read_heads(std::span<const Declaration> heads) {
    if (heads.empty()) return;
    const auto fields_of = [](const Declaration& head) { return head.goal.args().subspan(1); };
    exceptions_ = false;
    for (const Declaration& head : heads) {
        if (!head.goal.is("policy", 6) && !head.goal.is("policy", 7)) {
            throw logic::InputError(
                head.where,
                "modeh must declare policy/6 or policy/7, such as "
                "policy(#effect, +subject, #action, #target, +resource, #purpose)");
        }
        if (!std::ranges::equal(fields_of(head), fields_of(heads.front()))) {
            throw logic::InputError(
                head.where,
                fmt::format("this modeh and the one at {} may differ only in the effect",
                            to_string(heads.front().where)));
        }
        exceptions_ = exceptions_ || !head.goal[0].is("allow", 0);
    }
    const auto fields = fields_of(heads.front());
    for (std::size_t axis = 0; axis < fields.size(); ++axis) {
        const Term slot = fields[axis];
        if (slot.is("+", 1) || slot.is("-", 1)) {
            types_[axis] = slot[0];
        } else if (axis < field_count && !slot.is_variable()) {
            named_[axis] = !space_.values(axis).empty();
            if (!slot.is("#", 1)) names_[axis] = slot;
        }
    }
}

void Language::add_mode(const Declaration& declaration, bool by_default) {
    Mode mode = read_mode(declaration);
    for (Mode::Slot& slot : mode.slots) {
        const auto* field = std::ranges::find(field_names, slot.type.name());
        if (by_default && field != field_names.end())
            slot.type = types_[field - field_names.begin()];
    }
    mode.value_sets = only_field_of(mode) && mode.length == 1 && mode.slots.size() == 2 &&
                      mode.slots_with(Mode::Role::constant).size() == 1 &&
                      !ilp::is_negation(mode.goal) && !is_classing(mode);
    if (mode.value_sets) {
        const std::size_t input = mode.slots_with(Mode::Role::input).front();
        descriptions_.push_back(ilp::parse_mode(
            declaration.recall, substitute(mode.goal, [&](std::size_t i) {
                return i == input ? Term::compound("+", {mode.slots[i].type}) : Term::variable(i);
            })));
    }
    modes_.push_back(std::move(mode));
}

std::optional<std::size_t> Language::only_field_of(const Mode& mode) const {
    const auto inputs = mode.slots_with(Mode::Role::input);
    if (inputs.size() != 1) return std::nullopt;
    const std::size_t axis = std::ranges::find(types_, mode.slots[inputs[0]].type) - types_.begin();
    return axis < field_count ? std::optional(axis) : std::nullopt;
}

double Language::constant_bits(const Mode& mode) {
    const auto constants = mode.slots_with(Mode::Role::constant);
    const auto field = only_field_of(mode);
    if (constants.empty() || !field) return uncounted_constant_bits;

    const std::size_t input = mode.slots_with(Mode::Role::input).front();
    std::vector<bool> bound(mode.slots.size() + mode.locals);
    bound[input] = true;
    const ilp::Query query(mode.goal, bound, database_);
    if (!query.is_native()) return uncounted_constant_bits;
    ilp::Bindings bindings(bound.size());
    std::unordered_set<Term> seen;
    for (const Term value : space_.values(*field)) {
        bindings[input] = value;
        std::size_t work = 0;
        query.run(bindings, work, [&] {
            for (const std::size_t slot : constants) seen.insert(bindings[slot]);
            return false;
        });
    }
    return bits_to_choose(seen.size());
}

std::vector<ilp::Literal> Language::descriptions(std::size_t field) const {
    std::vector<ilp::Literal> literals;
    for (const auto* modes : {&modes_, &descriptions_}) {
        for (const Mode& mode : *modes) {
            if (mode.slots.size() == 1 && only_field_of(mode) == field)
                literals.push_back({&mode, {Term::variable(field)}});
        }
    }
    return literals;
}

std::vector<ilp::Literal> Language::relations() const {
    std::vector<ilp::Literal> literals;
    for (const Mode& mode : modes_) {
        ilp::Literal literal{&mode, {}};
        for (const auto& [role, type] : mode.slots) {
            const std::size_t axis = std::ranges::find(types_, type) - types_.begin();
            if (role == Mode::Role::input && axis < field_count)
                literal.args.push_back(Term::variable(axis));
        }
        if (mode.slots.size() == 2 && literal.args.size() == 2 &&
            literal.args[0] != literal.args[1])
            literals.push_back(literal);
    }
    return literals;
}

}  // namespace tacit::policy
