#include "bridge/mixtures.hpp"

#include <cmath>

#include "mixture/covariance.hpp"

namespace tacit::bridge {
namespace {

/// Calls `visit` with each item of a proper list.
template <typename Visit>
void for_each_item(PlTerm list, Visit visit) {
    const PlFrame frame;
    if (PL_skip_list(list.C_, 0, nullptr) == PL_CYCLIC_TERM) check(PL_type_error("list", list.C_));
    const PlTerm_var item;
    const term_t rest = PL_copy_term_ref(list.C_);
    while (PL_get_list(rest, item.C_, rest) != 0) visit(item);
    if (PL_get_nil(rest) == 0) check(PL_type_error("list", rest));
}

void append_numbers(PlTerm list, std::vector<double>& numbers) {
    for_each_item(list, [&](PlTerm item) {
        if (PL_is_number(item.C_) == 0) check(PL_type_error("number", item.C_));
        double value = 0;
        if (PL_get_float(item.C_, &value) == 0 ||
            !std::islessequal(std::abs(value), mixture::largest_magnitude)) {
            PL_clear_exception();
            check(PL_domain_error("moderate_number", item.C_));
        }
        numbers.push_back(value);
    });
}

std::vector<double> reals_of(Term list) {
    std::vector<double> reals;
    for (const Term item : list_items(list).value_or(std::vector<Term>()))
        reals.push_back(item.as_real());
    return reals;
}

Term reals_term(std::span<const double> reals) {
    std::vector<Term> items;
    for (const double real : reals) items.push_back(Term::real(real));
    return Term::list(items);
}

/// The variances, or the rows of the covariance.
Term spread_term(const mixture::Component& component) {
    if (component.correlation.empty()) return reals_term(component.variance);
    const std::vector<double> cells = covariance_of(component);
    std::vector<Term> rows;
    for (std::size_t first = 0; first < cells.size(); first += component.mean.size())
        rows.push_back(reals_term(std::span(cells).subspan(first, component.mean.size())));
    return Term::list(rows);
}

}  // namespace

std::vector<double> to_numbers(PlTerm list) {
    std::vector<double> numbers;
    append_numbers(list, numbers);
    return numbers;
}

mixture::Points to_points(PlTerm list, std::size_t dimensions, std::span<const double> weights) {
    mixture::Points points(dimensions);
    std::vector<double> point;
    std::size_t count = 0;
    for_each_item(list, [&](PlTerm item) {
        point.clear();
        append_numbers(item, point);
        if (point.size() != dimensions) {
            check(PL_domain_error(("point_of_length_" + std::to_string(dimensions)).c_str(),
                                  item.C_));
        }
        points.add(point, count < weights.size() ? weights[count++] : 1);
    });
    return points;
}

mixture::Mixture to_mixture(Term list) {
    mixture::Mixture components;
    for (const Term item : list_items(list).value_or(std::vector<Term>())) {
        mixture::Component& component =
            components.emplace_back(mixture::Component{item[0].as_real(), reals_of(item[1])});
        if (item[2][0].is_number()) {
            component.variance = reals_of(item[2]);
            continue;
        }
        std::vector<double> cells;
        for (const Term row : list_items(item[2]).value_or(std::vector<Term>()))
            std::ranges::copy(reals_of(row), back_inserter(cells));
        if (!set_covariance(component, cells))
            check(PL_domain_error("positive_definite_matrix", to_prolog(item[2]).C_));
    }
    return components;
}

Term mixture_term(const mixture::Mixture& mixture) {
    std::vector<Term> items;
    for (const mixture::Component& component : mixture) {
        items.push_back(Term::compound(
            "component",
            {Term::real(component.weight), reals_term(component.mean), spread_term(component)}));
    }
    return Term::list(items);
}

mixture::Classifier to_classifier(Term classifier) {
    return {to_mixture(classifier[1]), to_mixture(classifier[2]), classifier[0].as_real()};
}

Term classifier_term(const mixture::Classifier& classifier) {
    return Term::compound("classifier",
                          {Term::real(classifier.allow_prior), mixture_term(classifier.allow),
                           mixture_term(classifier.deny)});
}

}  // namespace tacit::bridge
