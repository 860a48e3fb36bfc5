#include "stats/distribution.hpp"

#include <algorithm>
#include <cmath>

#include "stats/special.hpp"

namespace bqworth {
namespace {

// At two runs T is Cauchy. A factor of e^40 is past any band, and products of it stay finite.
constexpr double largest_exponent = 40;

double pert_alpha(double low, double mode, double high) {
  return 1 + 4 * (mode - low) / (high - low);
}

}  // namespace

Distribution::Distribution(Family family, double a, double b, double c)
    : family_(family), a_(a), b_(b), c_(c) {}

Distribution Distribution::exact(double value) { return {Family::exact, value, 0, 0}; }

Distribution Distribution::range(double low, double high) {
  if (low == high) return exact(low);
  const double width = 2 * normal_quantile(0.95);
  if (low <= 0) return normal((low + high) / 2, (high - low) / width);
  return {Family::lognormal, (std::log(low) + std::log(high)) / 2, std::log(high / low) / width, 0};
}

Distribution Distribution::normal(double mean, double deviation) {
  return deviation == 0 ? exact(mean) : Distribution(Family::normal, mean, deviation, 0);
}

Distribution Distribution::uniform(double low, double high) {
  return low == high ? exact(low) : Distribution(Family::uniform, low, high, 0);
}

Distribution Distribution::triangular(double low, double mode, double high) {
  return low == high ? exact(low) : Distribution(Family::triangular, low, mode, high);
}

Distribution Distribution::pert(double low, double mode, double high) {
  return low == high ? exact(low) : Distribution(Family::pert, low, mode, high);
}

Distribution Distribution::student(double degrees_of_freedom) {
  return {Family::student, degrees_of_freedom, 0, 0};
}

Distribution Distribution::measured_mean(double mean, double relative_error,
                                         double degrees_of_freedom) {
  if (mean == 0 || relative_error == 0) return exact(mean);
  return {Family::measured_mean, mean, relative_error, degrees_of_freedom};
}

Distribution Distribution::single_run(double value) { return {Family::single_run, value, 0, 0}; }

double Distribution::share_within(double least, double most) const {
  if (is_exact()) return a_ >= least && a_ <= most ? 1 : 0;
  return untruncated_cdf(most) - untruncated_cdf(least);
}

Distribution Distribution::truncated(double least, double most) const {
  if (is_exact()) return *this;
  Distribution result = *this;
  result.first_probability_ = untruncated_cdf(least);
  result.last_probability_ = untruncated_cdf(most);
  if (result.first_probability_ < 1e-12 && result.last_probability_ > 1 - 1e-12) return *this;
  result.least_ = least;
  result.most_ = most;
  return result;
}

bool Distribution::is_measured() const {
  return family_ == Family::measured_mean || family_ == Family::single_run ||
         family_ == Family::student;
}

Distribution Distribution::with_finite_variance() const {
  if (family_ == Family::student) return normal(0, 1);
  if (family_ != Family::measured_mean) return *this;
  const double variance = std::log1p(b_ * b_);
  return {Family::lognormal, std::log(a_) - variance / 2, std::sqrt(variance), 0};
}

double Distribution::mean() const {
  if (first_probability_ > 0 || last_probability_ < 1) return truncated_mean();
  switch (family_) {
    case Family::lognormal:
      return std::exp(a_ + b_ * b_ / 2);
    case Family::uniform:
      return (a_ + b_) / 2;
    case Family::triangular:
      return (a_ + b_ + c_) / 3;
    case Family::pert:
      return (a_ + 4 * b_ + c_) / 6;
    case Family::student:
      return 0;
    default:
      return a_;
  }
}

// The trapezoid rule over a normal score, which converges geometrically for a smooth quantile.
double Distribution::truncated_mean() const {
  constexpr int steps = 120;
  constexpr double step = 1.0 / 16;
  double total = 0;
  double weights = 0;
  for (int i = -steps; i <= steps; ++i) {
    const double score = i * step;
    const double weight = std::exp(-score * score / 2);
    total += weight * quantile(normal_cdf(score));
    weights += weight;
  }
  return total / weights;
}

double Distribution::quantile(double probability) const {
  const double kept = first_probability_ + probability * (last_probability_ - first_probability_);
  return std::clamp(untruncated_quantile(std::clamp(kept, 1e-16, 1 - 1e-16)), least_, most_);
}

Distribution Distribution::pivot() const { return student(c_); }

double Distribution::at_pivot(double t) const {
  return a_ * std::exp(std::clamp(t * b_, -largest_exponent, largest_exponent));
}

double Distribution::untruncated_cdf(double value) const {
  if (family_ == Family::normal) return normal_cdf((value - a_) / b_);
  if (family_ == Family::lognormal) return value <= 0 ? 0 : normal_cdf((std::log(value) - a_) / b_);
  const double high = family_ == Family::uniform ? b_ : c_;
  if (value <= a_) return 0;
  if (value >= high) return 1;
  const double position = (value - a_) / (high - a_);
  if (family_ == Family::uniform) return position;
  if (family_ == Family::pert) {
    const double alpha = pert_alpha(a_, b_, c_);
    return beta_cdf(alpha, 6 - alpha, position);
  }
  const double peak = (b_ - a_) / (c_ - a_);
  return position < peak ? position * position / peak
                         : 1 - (1 - position) * (1 - position) / (1 - peak);
}

double Distribution::untruncated_quantile(double probability) const {
  switch (family_) {
    case Family::exact:
      return a_;
    case Family::normal:
      return a_ + b_ * normal_quantile(probability);
    case Family::lognormal:
      return std::exp(a_ + b_ * normal_quantile(probability));
    case Family::uniform:
      return a_ + (b_ - a_) * probability;
    case Family::triangular: {
      const double peak = (b_ - a_) / (c_ - a_);
      return a_ + (c_ - a_) * (probability < peak ? std::sqrt(probability * peak)
                                                  : 1 - std::sqrt((1 - probability) * (1 - peak)));
    }
    case Family::pert: {
      const double alpha = pert_alpha(a_, b_, c_);
      return a_ + (c_ - a_) * beta_quantile(alpha, 6 - alpha, probability);
    }
    case Family::student:
      return student_quantile(a_, probability);
    case Family::measured_mean:
      return at_pivot(student_quantile(c_, probability));
    case Family::single_run:
      break;
  }
  return unknown;
}

}  // namespace bqworth
