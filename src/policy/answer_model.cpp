// There are far fewer answers than features, so the model is fitted as a Gaussian process over the
// answers: algorithms 3.1 and 3.2 of Rasmussen and Williams (2006).

#include "policy/answer_model.hpp"

#include <Eigen/Cholesky>
#include <cmath>
#include <numbers>
#include <unordered_map>
#include <utility>

namespace tacit::policy {
namespace {

using Eigen::ArrayXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double intercept_variance = 1.5;
constexpr double feature_variance = 2;

constexpr int most_newton_steps = 50;
constexpr double settled_log_odds = 1e-6;

double logistic(double log_odds) {
    return 1 / (1 + std::exp(-log_odds));
}

/// The prior covariance of the log-odds of each answer, in rows, with those of each request.
MatrixXd covariances(std::span<const Answer> answers, std::span<const Features> requests) {
    std::unordered_map<std::uint32_t, std::vector<std::pair<Eigen::Index, double>>> answers_with;
    for (Eigen::Index row = 0; row < std::ssize(answers); ++row) {
        for (const auto [id, value] : answers[row].features)
            answers_with[id].emplace_back(row, value);
    }
    MatrixXd shared =
        MatrixXd::Constant(std::ssize(answers), std::ssize(requests), intercept_variance);
    for (Eigen::Index column = 0; column < shared.cols(); ++column) {
        for (const auto [id, value] : requests[column]) {
            for (const auto& [row, theirs] : answers_with[id])
                shared(row, column) += feature_variance * value * theirs;
        }
    }
    return shared;
}

}  // namespace

std::vector<double> chances_of_allow(std::span<const Answer> answers,
                                     std::span<const Features> requests) {
    const Eigen::Index count = std::ssize(answers);
    std::vector<Features> answered;
    ArrayXd allowed(count);
    ArrayXd asked(count);
    for (Eigen::Index row = 0; row < count; ++row) {
        answered.push_back(answers[row].features);
        allowed[row] = answers[row].allowed;
        asked[row] = answers[row].allowed + answers[row].denied;
    }
    const MatrixXd prior = covariances(answers, answered);

    VectorXd log_odds = VectorXd::Zero(count);
    VectorXd weights = log_odds;
    VectorXd root_precision = log_odds;
    Eigen::LLT<MatrixXd> factor;
    for (int step = 0; step < most_newton_steps; ++step) {
        const ArrayXd chance = log_odds.array().unaryExpr(&logistic);
        const ArrayXd precision = asked * chance * (1 - chance);
        root_precision = precision.sqrt();
        factor.compute(MatrixXd::Identity(count, count) +
                       root_precision.asDiagonal() * prior * root_precision.asDiagonal());
        const VectorXd target = precision * log_odds.array() + allowed - asked * chance;
        weights = target - root_precision.cwiseProduct(
                               factor.solve(root_precision.cwiseProduct(prior * target)));
        const VectorXd before = std::exchange(log_odds, prior * weights);
        if ((log_odds - before).norm() < settled_log_odds) break;
    }

    MatrixXd shared = covariances(answers, requests);
    const VectorXd means = shared.transpose() * weights;
    shared = root_precision.asDiagonal() * shared;
    factor.matrixL().solveInPlace(shared);
    std::vector<double> chances;
    for (Eigen::Index column = 0; column < shared.cols(); ++column) {
        double variance = intercept_variance - shared.col(column).squaredNorm();
        for (const auto [id, value] : requests[column])
            variance += feature_variance * value * value;
        // MacKay's approximation to the mean of the logistic function.
        chances.push_back(logistic(means[column] / std::sqrt(1 + std::numbers::pi * variance / 8)));
    }
    return chances;
}

}  // namespace tacit::policy
