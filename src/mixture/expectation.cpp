#include "mixture/expectation.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "mixture/covariance.hpp"

// Highway includes this file once for each instruction set, and chooses among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mixture/expectation.cpp"
#include <hwy/foreach_target.h>

#include <hwy/aligned_allocator.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tacit::mixture::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Points are taken in blocks whose rows fit the first-level cache.
constexpr std::size_t block_size = 256;
constexpr hn::CappedTag<double, block_size> tag;

/// A value for each point of a block.
struct alignas(HWY_ALIGNMENT) Row : std::array<double, block_size> {};

class Kernel {
public:
    explicit Kernel(const Mixture& mixture)
        : mixture_(mixture), coordinates_(mixture.front().mean.size()), shares_(mixture.size()) {
        for (const Component& component : mixture) {
            peaks_.push_back(log_density(component, component.mean));
        }
    }

    /// Copies a block, and fills its last vector with weightless repeats of its last point.
    void load(const Points& points, std::size_t begin, std::size_t count) {
        size_ = hwy::RoundUpTo(count, hn::Lanes(tag));
        const auto copy = [&](std::span<const double> from, Row& to, double filler) {
            std::fill(std::copy_n(&from[begin], count, to.data()), to.data() + size_, filler);
        };
        copy(points.weights(), weights_, 0);
        for (std::size_t d = 0; d < coordinates_.size(); ++d) {
            copy(points.column(d), coordinates_[d], points.column(d)[begin + count - 1]);
        }
    }

    /// Finds each point's density and shares its weight out. Returns the block's log-likelihood.
    double assign() {
        for (std::size_t k = 0; k < shares_.size(); ++k) score(k);
        // Smaller terms cannot change a sum that holds 1, and would breed slow subnormal numbers.
        const auto negligible = hn::Set(tag, -50.0);
        auto likelihood = hn::Zero(tag);
        for (std::size_t i = 0; i < size_; i += hn::Lanes(tag)) {
            auto top = hn::Set(tag, std::numeric_limits<double>::lowest());
            for (const Row& row : shares_) top = hn::Max(top, hn::Load(tag, &row[i]));
            auto sum = hn::Zero(tag);
            for (Row& row : shares_) {
                const auto gap = hn::Max(hn::Sub(hn::Load(tag, &row[i]), top), negligible);
                const auto term = hn::IfThenElseZero(hn::Gt(gap, negligible), hn::Exp(tag, gap));
                hn::Store(term, tag, &row[i]);
                sum = hn::Add(sum, term);
            }
            const auto weight = hn::Load(tag, &weights_[i]);
            const auto scale = hn::Div(weight, sum);
            for (Row& row : shares_)
                hn::Store(hn::Mul(hn::Load(tag, &row[i]), scale), tag, &row[i]);
            const auto density = hn::Add(top, hn::Log(tag, sum));
            hn::Store(density, tag, &log_densities_[i]);
            likelihood = hn::MulAdd(weight, density, likelihood);
        }
        return total(likelihood);
    }

    void accumulate(std::size_t k, Moments& moments) const {
        for (std::size_t d = 0; d < coordinates_.size(); ++d) {
            const auto mean = hn::Set(tag, mixture_[k].mean[d]);
            auto mass = hn::Zero(tag);
            auto first = hn::Zero(tag);
            auto second = hn::Zero(tag);
            for (std::size_t i = 0; i < size_; i += hn::Lanes(tag)) {
                const auto share = hn::Load(tag, &shares_[k][i]);
                const auto offset = hn::Sub(hn::Load(tag, &coordinates_[d][i]), mean);
                const auto moment = hn::Mul(share, offset);
                mass = hn::Add(mass, share);
                first = hn::Add(first, moment);
                second = hn::MulAdd(moment, offset, second);
            }
            if (d == 0) moments.mass += total(mass);
            moments.first[d] += total(first);
            moments.second[d] += total(second);
        }
    }

    [[nodiscard]] const Row& log_densities() const { return log_densities_; }

private:
    static double total(hn::Vec<decltype(tag)> lanes) {
        return hn::GetLane(hn::SumOfLanes(tag, lanes));
    }

    /// Sets row `k` to the logarithm of that component's weighted density.
    void score(std::size_t k) {
        Row& row = shares_[k];
        const auto peak = hn::Set(tag, peaks_[k]);
        for (std::size_t d = 0; d < coordinates_.size(); ++d) {
            const auto mean = hn::Set(tag, mixture_[k].mean[d]);
            const auto curvature = hn::Set(tag, -0.5 / mixture_[k].variance[d]);
            for (std::size_t i = 0; i < size_; i += hn::Lanes(tag)) {
                const auto offset = hn::Sub(hn::Load(tag, &coordinates_[d][i]), mean);
                const auto so_far = d == 0 ? peak : hn::Load(tag, &row[i]);
                hn::Store(hn::MulAdd(hn::Mul(offset, curvature), offset, so_far), tag, &row[i]);
            }
        }
    }

    Row weights_{};
    Row log_densities_{};
    const Mixture& mixture_;
    std::vector<double> peaks_;
    std::vector<Row> coordinates_;
    std::vector<Row> shares_;
    std::size_t size_ = 0;
};

/// Adds to `expected` and appends to `densities`, whichever are given.
void scan(const Mixture& mixture, const Points& points, Expectation* expected,
          std::vector<double>* densities) {
    Kernel kernel(mixture);
    for (std::size_t begin = 0; begin < points.size(); begin += block_size) {
        const std::size_t count = std::min(block_size, points.size() - begin);
        kernel.load(points, begin, count);
        const double likelihood = kernel.assign();
        if (densities != nullptr) {
            const double* values = kernel.log_densities().data();
            densities->insert(densities->end(), values, values + count);
        }
        if (expected == nullptr) continue;
        expected->log_likelihood += likelihood;
        for (std::size_t k = 0; k < mixture.size(); ++k) kernel.accumulate(k, expected->moments[k]);
    }
}

}  // namespace tacit::mixture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tacit::mixture {

HWY_EXPORT(scan);

Expectation expectation(const Mixture& mixture, const Points& points) {
    if (has_correlations(mixture)) return correlated_expectation(mixture, points);
    const std::vector<double> zeros(points.dimensions());
    Expectation expected{0, std::vector(mixture.size(), Moments{0, zeros, zeros})};
    HWY_DYNAMIC_DISPATCH(scan)(mixture, points, &expected, nullptr);
    return expected;
}

std::vector<double> log_densities(const Mixture& mixture, const Points& points) {
    std::vector<double> densities;
    if (mixture.empty()) {
        densities.assign(points.size(), -std::numeric_limits<double>::infinity());
    } else if (has_correlations(mixture)) {
        (void)correlated_expectation(mixture, points, &densities);
    } else {
        HWY_DYNAMIC_DISPATCH(scan)(mixture, points, nullptr, &densities);
    }
    return densities;
}

}  // namespace tacit::mixture
#endif
