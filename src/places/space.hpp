#pragma once

#include <array>

#include "mixture/classifier.hpp"
#include "places/rules.hpp"
#include "spacetime/projection.hpp"

namespace tacit::places {

/// How many standard deviations a cuboid reaches from its component's mean, unless the user says.
inline constexpr double default_width = 1.5;

/// The space that mixtures of fixes live in: metres north, metres east, and hours since Monday
/// 0:00. A position or time that is unknown lies at the origin.
class Space {
public:
    static constexpr std::size_t dimensions = 3;

    explicit Space(spacetime::Projection projection) : projection_(projection) {}
    /// Around the labels. Its cuboids have no box if no label has a position, and likewise windows.
    explicit Space(std::span<const Label> labels);

    /// The least variances: no component is sharper than a phone's fix or a diary's half hour.
    [[nodiscard]] static std::vector<double> floors() { return {25 * 25, 25 * 25, 0.5 * 0.5}; }

    [[nodiscard]] std::array<double, dimensions> point(const Fix& fix) const;
    [[nodiscard]] mixture::Points points(std::span<const Fix> fixes) const;
    void add(std::span<const Label> labels, mixture::Labelled& to) const;

    /// The region within `width` deviations of the mean. A window lasts a day at most, so a longer
    /// stretch of the week takes two cuboids.
    [[nodiscard]] std::vector<Cuboid> cuboids(const mixture::Component& component,
                                              double width) const;

    /// The inverse: a component for each unbroken stretch of the week, together of weight one.
    [[nodiscard]] mixture::Mixture components(const Cuboid& cuboid, double width) const;

    /// The allow components' cuboids, less those of the deny components that meet them.
    [[nodiscard]] Rules rules(const mixture::Classifier& classifier, double width) const;

    /// Hand-made rules as a model. Rules of one effect weigh alike.
    [[nodiscard]] mixture::Classifier classifier(std::span<const Rule> rules, double width) const;

private:
    spacetime::Projection projection_;
    /// What `anywhere` means as a component: all the known positions, if there are any.
    std::optional<Box> extent_ = whole_earth;
    bool has_times_ = true;
};

}  // namespace tacit::places
