#include "policy/crowd/leanings.hpp"

#include <tsl/robin_map.h>

namespace tacit::policy {

using Eigen::Index;

Leanings::Leanings(const Prior& prior, std::span<const Features> requests)
    : prior_(prior),
      requests_(requests),
      loadings_(Eigen::MatrixXd::Zero(prior.loadings.empty() ? 0 : std::ssize(prior.loadings[0]),
                                      std::ssize(requests))) {
    for (Index i = 0; i < loadings_.cols(); ++i) {
        for (const auto [id, value] : requests[i]) {
            for (Index trait = 0; id < prior.loadings.size() && trait < loadings_.rows(); ++trait)
                loadings_(trait, i) += value * prior.loadings[id][trait];
        }
    }
}

Eigen::VectorXd Leanings::means() const {
    Eigen::VectorXd means(requests_.size());
    for (Index i = 0; i < means.size(); ++i) means[i] = prior_.mean(requests_[i]);
    return means;
}

Eigen::VectorXd Leanings::variances() const {
    Eigen::VectorXd variances = loadings_.colwise().squaredNorm();
    for (Index i = 0; i < variances.size(); ++i) {
        for (const auto [id, value] : requests_[i])
            variances[i] += prior_.variance(id) * value * value;
    }
    return variances;
}

Eigen::MatrixXd Leanings::covariances(const Leanings& others) const {
    tsl::robin_map<std::uint32_t, std::vector<std::pair<Index, double>>> rows_with;
    for (Index row = 0; row < std::ssize(requests_); ++row) {
        for (const auto [id, value] : requests_[row])
            rows_with[id].emplace_back(row, prior_.variance(id) * value);
    }
    // The classes near the top of a hierarchy have most rows, and are added as whole columns.
    tsl::robin_map<std::uint32_t, Eigen::VectorXd> common;
    for (const auto& [id, rows] : rows_with) {
        if (8 * rows.size() < requests_.size()) continue;
        Eigen::VectorXd& parts = common[id] = Eigen::VectorXd::Zero(std::ssize(requests_));
        for (const auto& [row, part] : rows) parts[row] += part;
    }
    Eigen::MatrixXd shared = loadings_.transpose() * others.loadings_;
    for (Index column = 0; column < shared.cols(); ++column) {
        for (const auto [id, value] : others.requests_[column]) {
            if (const auto parts = common.find(id); parts != common.end()) {
                shared.col(column) += parts->second * value;
                continue;
            }
            for (const auto& [row, part] : rows_with[id]) shared(row, column) += part * value;
        }
    }
    return shared;
}

}  // namespace tacit::policy
