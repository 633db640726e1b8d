#include "policy/conditions/request_table.hpp"

#include <algorithm>

#include "logic/clause.hpp"

namespace tacit::policy {
namespace {

ilp::Examples examples_of(const Language& language, std::span<const Point> points) {
    ilp::Examples examples(language.types());
    examples.reserve(points.size());
    for (const Point& point : points) examples.add(language.space().cells(point));
    return examples;
}

/// No user's predicate can have this name.
constexpr std::string_view unless_exception = "$unless";

/// Its slots are for the axes that the exception tests, and then for its number.
const ilp::Mode& exception_mode() {
    static const ilp::Mode mode = [] {
        const std::vector slots(axis_count + 1, Term::compound("+", {Term()}));
        ilp::Mode made = ilp::parse_mode(Term::integer(1), Term::compound(unless_exception, slots));
        made.length = 0;
        return made;
    }();
    return mode;
}

bool has_forall(Term goal) {
    return goal.is("forall", 2) || std::ranges::any_of(goal.args(), has_forall);
}

/// Set containment is unknown of a name that the knowledge never mentions.
bool is_containment(const ilp::Condition& condition) {
    return std::ranges::any_of(condition.literals, [](const ilp::Literal& literal) {
        return has_forall(literal.mode->goal);
    });
}

}  // namespace

RequestTable::RequestTable(Language& language, Cuboids& cuboids, std::vector<Point> points)
    : language_(language),
      cuboids_(cuboids),
      points_(std::move(points)),
      examples_(examples_of(language, points_)),
      conditions_(examples_, language.database(),
                  [this](const ilp::Condition& condition) { return doubts(condition); }) {
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
        std::vector<bool> strange;
        for (const Term value : language.space().values(axis)) {
            strange.push_back(axis < field_count && language.is_stranger(value));
        }
        missing_[axis] = strange_[axis] = ilp::Bits(points_.size());
        for (std::size_t row = 0; row < points_.size(); ++row) {
            const std::uint32_t position = points_[row][axis];
            if (position == RequestSpace::missing) {
                missing_[axis].set(row);
            } else if (strange[position]) {
                strange_[axis].set(row);
            }
        }
    }
    class_named_ = ilp::Bits(points_.size());
    for (std::size_t row = 0; row < points_.size() && !language.schema().is_a.empty(); ++row) {
        if (!language.hierarchy().children(examples_[row][subject_field]).empty())
            class_named_.set(row);
    }
}

ilp::ConditionId RequestTable::inside(std::size_t candidate) {
    const auto& [cuboid, literal] = cuboids_.candidates()[candidate];
    if (const auto known = conditions_.find({&literal, 1})) return *known;
    return conditions_.add_proved({literal}, rows_where(cuboid, spacetime::Truth::yes));
}

ilp::Bits RequestTable::rows_where(const spacetime::Cuboid& cuboid, spacetime::Truth truth) const {
    ilp::Bits rows(points_.size());
    for (std::size_t row = 0; row < points_.size(); ++row) {
        const places::Fix& fix = cuboids_.fix_at(points_[row]);
        if (cuboid.contains(fix.position, fix.time) == truth) rows.set(row);
    }
    return rows;
}

std::optional<ilp::Bits> RequestTable::doubts(const ilp::Condition& condition) const {
    if (condition.literals.front().mode == &exception_mode()) return std::nullopt;
    if (const auto candidate = Cuboids::candidate_in(condition)) {
        ilp::Bits doubted =
            rows_where(cuboids_.candidates()[*candidate].cuboid, spacetime::Truth::unknown);
        return doubted.any() ? std::optional(std::move(doubted)) : std::nullopt;
    }
    if (const auto test = language_.tests().test_in(condition);
        test && test->kind == FieldTest::Kind::absent)
        return std::nullopt;
    const bool containment = is_containment(condition);
    ilp::Bits doubted(points_.size());
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
        if ((condition.columns >> axis & 1U) == 0) continue;
        doubted |= missing_[axis];
        if (containment) doubted |= strange_[axis];
    }
    if (const auto test = language_.tests().test_in(condition);
        test && test->kind == FieldTest::Kind::classes && test->field == subject_field)
        doubted |= class_named_;
    if (const ValueTest* test = language_.value_tests().test_in(condition)) {
        if (test->measure->doubts_the_rest()) doubted |= rows_beyond(*test->measure);
    } else if ((condition.columns >> context_axis) != 0) {
        for (const ilp::Literal& literal : condition.literals) {
            for (const Term name : attributes_tested(literal.mode->goal))
                doubted |= rows_lacking(name);
        }
    }
    return doubted.any() ? std::optional(std::move(doubted)) : std::nullopt;
}

const ilp::Bits& RequestTable::rows_beyond(const Measure& measure) const {
    const auto [entry, is_new] = beyond_.try_emplace(&measure, points_.size());
    for (std::size_t row = 0; is_new && row < points_.size(); ++row) {
        if (measure.unit_at(points_[row]) == Measure::no_unit) entry->second.set(row);
    }
    return entry->second;
}

const std::vector<std::vector<std::size_t>>& RequestTable::rows_by_unit(const Measure& measure) {
    const auto [entry, is_new] = by_unit_.try_emplace(&measure, measure.unit_count());
    for (std::size_t row = 0; is_new && row < points_.size(); ++row) {
        if (const std::uint32_t unit = measure.unit_at(points_[row]); unit != Measure::no_unit)
            entry->second[unit].push_back(row);
    }
    return entry->second;
}

const ilp::Bits& RequestTable::rows_lacking(Term attribute) const {
    const auto [entry, is_new] = lacking_.try_emplace(attribute, points_.size());
    const auto columns = language_.space().attributes();
    const auto column = std::ranges::find(columns, attribute, &AttributeColumn::name);
    for (std::size_t row = 0; is_new && row < points_.size(); ++row) {
        if (column == columns.end() || missing_[context_axis].test(row) ||
            !column->values[points_[row][context_axis]])
            entry->second.set(row);
    }
    return entry->second;
}

ilp::ConditionId RequestTable::condition(const ValueTest& test, bool is_searched) {
    const std::vector literals{language_.value_tests().literal(test)};
    if (const auto known = conditions_.find(literals)) return *known;
    ilp::Bits rows(points_.size());
    const ilp::Bits& blank = missing_[test.measure->source().axis];
    for (std::size_t row = 0; row < points_.size() && test.units.empty(); ++row) {
        if (!blank.test(row) && test.passes(points_[row])) rows.set(row);
    }
    for (const std::uint32_t unit : test.units) {
        for (const std::size_t row : rows_by_unit(*test.measure)[unit]) rows.set(row);
    }
    return is_searched ? conditions_.add_proved(literals, std::move(rows))
                       : conditions_.add_fitted(literals, std::move(rows), test.bits);
}

ilp::Bits RequestTable::rows_passing(const FieldTest& test) {
    if (test.kind == FieldTest::Kind::absent) return missing_[test.field];
    const std::vector<bool> passes = language_.tests().passing(test);
    const auto& groups = examples_.grouped_by(ilp::Columns{1} << test.field);
    ilp::Bits rows(points_.size());
    for (std::size_t group = 0; group < groups.size(); ++group) {
        if (!passes[points_[groups[group].front()][test.field]]) continue;
        for (const std::uint32_t row : groups[group]) rows.set(row);
    }
    return rows;
}

ilp::ConditionId RequestTable::condition(const FieldTest& test) {
    const std::vector literals{language_.tests().literal(test)};
    if (const auto known = conditions_.find(literals)) return *known;
    if (language_.tests().is_searched(test))
        return conditions_.add_proved(literals, rows_passing(test));
    return conditions_.add_fitted(literals, rows_passing(test), language_.tests().bits(test));
}

ilp::Body RequestTable::naming_all(std::size_t row) {
    ilp::Body body;
    for (std::size_t field = 0; field < field_count; ++field) {
        if (const Term name = examples_[row][field]; name.is_ground()) {
            body = ilp::with(body, condition({field, FieldTest::Kind::names, {name}}));
        } else if (language_.space().is_given(field) &&
                   !language_.is_universal(points_[row], field)) {
            body = ilp::with(body, condition({field, FieldTest::Kind::absent}));
        }
    }
    return body;
}

ilp::ConditionId RequestTable::unless(const ilp::Body& exception) {
    const auto [entry, is_new] = exception_ids_.try_emplace(exception);
    if (!is_new) return entry->second;
    ilp::Columns columns = 0;
    for (const ilp::ConditionId id : exception) columns |= conditions_[id].columns;
    ilp::Literal literal{&exception_mode(), std::vector<Term>(axis_count)};
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
        if ((columns >> axis & 1U) != 0) literal.args[axis] = Term::variable(axis);
    }
    literal.args.push_back(Term::integer(std::ssize(exception_ids_)));
    // Doubt denies: the condition holds only where the exception surely does not.
    ilp::Bits rows = conditions_.cover(ilp::Body{}, ilp::Sense::rule) -
                     conditions_.cover(exception, ilp::Sense::exception);
    entry->second =
        conditions_.add_fitted({literal}, std::move(rows), rule_bits + conditions_.bits(exception));
    exceptions_[entry->second] = &entry->first;
    return entry->second;
}

const ilp::Body* RequestTable::exception_in(ilp::ConditionId id) const {
    const auto found = exceptions_.find(id);
    return found == exceptions_.end() ? nullptr : found->second;
}

bool RequestTable::is_list(ilp::ConditionId id) const {
    if (const auto test = test_in(id)) return !test->negated && test->items.size() > 1;
    const ValueTest* fitted = value_test_in(id);
    return fitted != nullptr ? fitted->items_at != nullptr : conditions_[id].values.size() > 1;
}

std::vector<std::vector<std::uint32_t>> RequestTable::items_at(ilp::ConditionId list,
                                                               std::span<const std::size_t> rows) {
    const auto axis = static_cast<std::size_t>(std::countr_zero(conditions_[list].columns));
    const auto test = test_in(list);
    const ValueTest* fitted = value_test_in(list);
    // Of a list of classes or of values, each item is a condition in itself.
    std::vector<const ilp::Bits*> members;
    for (const Term value : conditions_[list].values)
        members.push_back(&conditions_[conditions_.with_values(list, {value}).value()].holds);

    const auto items_of = [&](std::size_t row) {
        if (fitted != nullptr) return fitted->items_at(points_[row]);
        if (test && test->kind == FieldTest::Kind::names) return std::vector{points_[row][axis]};
        std::vector<std::uint32_t> items;
        for (std::uint32_t item = 0; item < (test ? test->items.size() : members.size()); ++item) {
            if (test ? language_.hierarchy().is_a(examples_[row][axis], test->items[item])
                     : members[item]->test(row))
                items.push_back(item);
        }
        return items;
    };
    std::unordered_map<std::uint32_t, std::size_t> first_with;
    std::vector<std::vector<std::uint32_t>> found;
    found.reserve(rows.size());
    for (const std::size_t row : rows) {
        const auto [first, is_new] = first_with.try_emplace(points_[row][axis], found.size());
        found.push_back(is_new ? items_of(row) : found[first->second]);
    }
    return found;
}

ilp::Body RequestTable::adopt(const ilp::Body& body, RequestTable& source) {
    if (&source == this) return body;
    ilp::Body adopted;
    for (const ilp::ConditionId foreign : body) {
        if (const ilp::Body* exception = source.exception_in(foreign)) {
            adopted = ilp::with(adopted, unless(adopt(*exception, source)));
            continue;
        }
        const auto test = source.test_in(foreign);
        const auto candidate = Cuboids::candidate_in(source.conditions_[foreign]);
        const ValueTest* fitted = source.value_test_in(foreign);
        const auto id = test                ? condition(*test)
                        : fitted != nullptr ? condition(*fitted)
                        : candidate         ? inside(*candidate)
                                            : conditions_.adopt(source.conditions_[foreign]);
        if (id) adopted = ilp::with(adopted, *id);
    }
    return adopted;
}

ilp::Bits RequestTable::cover(const ilp::Body& body, ilp::Sense sense, RequestTable& source) {
    return conditions_.cover(adopt(body, source), sense);
}

ilp::Bits RequestTable::granted_by(const ilp::Theory& theory, RequestTable& source) {
    ilp::Theory adopted = theory;
    for (ilp::Body& body : adopted) body = adopt(body, source);
    return ilp::granted_by(adopted, conditions_);
}

RequestTable& RequestTable::along(std::size_t axis) {
    if (!axes_[axis]) {
        const Region whole = language_.space().whole();
        std::vector<Point> points(whole[axis].size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i].fill(RequestSpace::missing);
            points[i][axis] = whole[axis][i];
        }
        axes_[axis] = std::make_unique<RequestTable>(language_, cuboids_, std::move(points));
    }
    return *axes_[axis];
}

Region RequestTable::bounds(const ilp::Body& body, ilp::Sense sense) {
    Region region = language_.space().whole();
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
        ilp::Body own = body;
        std::erase_if(own, [&](ilp::ConditionId id) {
            return conditions_[id].columns != ilp::Columns{1} << axis;
        });
        if (own.empty()) continue;
        RequestTable& line = along(axis);
        region[axis].clear();
        for (const std::size_t row : line.cover(own, sense, *this).rows())
            region[axis].push_back(line.points_[row][axis]);
    }
    return region;
}

bool RequestTable::admits_strangers(ilp::ConditionId id, std::size_t field) {
    const auto [entry, is_new] = admits_strangers_.try_emplace({id, field}, false);
    const ilp::Condition& condition = conditions_[id];
    if (!is_new || is_containment(condition)) return entry->second;
    if (exception_in(id) != nullptr) return entry->second = true;
    if (const ValueTest* test = value_test_in(id))
        return entry->second = field != test->measure->source().axis;
    // A request may send any name.
    if (condition.literals.front().mode->goal.is("attribute", 3)) return entry->second = true;

    // The stranger is tried beside each value of a join's other field; in the first, beside itself
    // too.
    static const Term stranger = Term::atom("$stranger");
    const bool is_first = static_cast<std::size_t>(std::countr_zero(condition.columns)) == field;
    ilp::Examples probes(language_.types());
    if (is_first) probes.add(std::vector(axis_count, stranger));
    const auto& groups = examples_.grouped_by(condition.columns & ~(ilp::Columns{1} << field));
    for (std::size_t group = 0; group < groups.size(); ++group) {
        auto cells = language_.space().cells(points_[groups[group].front()]);
        cells[field] = stranger;
        probes.add(cells);
    }
    ilp::Conditions probed(probes, language_.database());
    const auto adopted = probed.adopt(condition);
    return entry->second = !adopted || probed[*adopted].holds.any();
}

bool RequestTable::admits_others(ilp::ConditionId id, std::size_t field) {
    const ilp::Condition& condition = conditions_[id];
    if (std::popcount(condition.columns) < 2 || (condition.columns >> field & 1U) == 0 ||
        value_test_in(id) != nullptr || exception_in(id) != nullptr || is_containment(condition))
        return false;
    std::size_t variables = std::max(axis_count, count_variables(condition.literals));
    const Term goal = logic::conjunction(to_goals(condition.literals, variables));
    const ilp::Query query(goal, std::vector<bool>(variables), language_.database());
    ilp::Bindings bindings(variables);
    std::size_t work = 0;
    try {
        return query.is_native() && query.run(bindings, work, [&] {
            return !language_.space().position_of(field, bindings[field]);
        });
    } catch (const ilp::Unprovable&) {
        return true;
    }
}

}  // namespace tacit::policy
