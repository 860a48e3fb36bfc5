#include "stats/line_fit.hpp"

#include <Eigen/Core>

namespace bqworth {
namespace {

// A coefficient may be zero or negative, so its error is added, not multiplied.
Formula drawn_coefficient(const MeanEstimate& estimate, Graph& graph, const std::string& stream) {
  if (!known(estimate.mean) || !known(estimate.standard_error)) {
    return graph.input(stream, estimate.distribution());
  }
  if (estimate.standard_error == 0) return estimate.mean;
  return estimate.mean +
         estimate.standard_error *
             graph.input(stream, Distribution::student(estimate.degrees_of_freedom));
}

}  // namespace

Formula LineFit::drawn_slope(Graph& graph, const std::string& stream) const {
  return drawn_coefficient(slope, graph, slope_stream(stream));
}

Formula LineFit::drawn_at(Formula x, Graph& graph, const std::string& stream) const {
  return drawn_coefficient(level, graph, stream) + drawn_slope(graph, stream) * (x - pivot);
}

LineFit fit_line(std::span<const double> x, std::span<const double> y) {
  using Column = Eigen::Map<const Eigen::ArrayXd>;
  const Column xs(x.data(), static_cast<Eigen::Index>(x.size()));
  const Column ys(y.data(), static_cast<Eigen::Index>(y.size()));
  if (x.empty() || xs.minCoeff() == xs.maxCoeff()) return {};

  // Each coefficient is a weighted sum of the runs.
  const auto runs = static_cast<double>(x.size());
  const Eigen::ArrayXd centred = xs - xs.mean();
  const Eigen::ArrayXd slope_weights = centred / centred.square().sum();
  const double slope = (slope_weights * (ys - ys[0])).sum();
  const double freedom = runs - 2;
  if (freedom == 0) return {xs.mean(), {ys.mean(), unknown, 0}, {slope, unknown, 0}};

  Eigen::ArrayXd residuals = ys - ys.mean() - slope * centred;
  if (residuals.abs().maxCoeff() < 1e-12 * ys.abs().maxCoeff()) residuals.setZero();
  // The line passes through a run that is alone at its end, so that run takes the others' variance.
  const Eigen::ArrayXd slack = 1 - 1 / runs - centred * slope_weights;
  const Eigen::ArrayXd variances =
      (slack > 1e-9).select(residuals.square() / slack, residuals.square().sum() / freedom);

  const double slope_variance = (slope_weights.square() * variances).sum();
  const double shift =
      slope_variance > 0 ? -(slope_weights * variances).sum() / runs / slope_variance : 0;
  // Satterthwaite's degrees of freedom, supposing that a run scatters in proportion to its size.
  const auto estimate = [&](double value, const Eigen::ArrayXd& weights) {
    const Eigen::ArrayXd parts = (weights * (ys - residuals)).square();
    const double effective =
        parts.sum() * parts.sum() / (parts.square() / slack.max(1 / runs)).sum();
    return MeanEstimate{value, std::sqrt((weights.square() * variances).sum()),
                        effective > 1 ? std::min(std::round(effective), freedom) : 1};
  };
  return {xs.mean() + shift, estimate(ys.mean() + shift * slope, 1 / runs + shift * slope_weights),
          estimate(slope, slope_weights)};
}

}  // namespace bqworth
