// What is known about one number: its exact value, an assumed spread, or a measured mean.
#pragma once

#include <compare>
#include <cstdint>

#include "core/units.hpp"

namespace bqworth {

class Distribution {
 public:
  enum class Family : std::uint8_t {
    exact,
    normal,
    lognormal,
    uniform,
    triangular,
    pert,
    student,
    measured_mean,
    single_run,
  };

  static Distribution exact(double value);
  // The middle 90% lies between `low` and `high`: lognormal, or normal when `low` <= 0.
  static Distribution range(double low, double high);
  static Distribution normal(double mean, double deviation);
  static Distribution uniform(double low, double high);
  static Distribution triangular(double low, double mode, double high);
  static Distribution pert(double low, double mode, double high);
  static Distribution student(double degrees_of_freedom);
  // mean * exp(T * relative_error), with T from Student's t. Its draws have no finite mean.
  static Distribution measured_mean(double mean, double relative_error, double degrees_of_freedom);
  // A figure seen once. It has a value, and whatever depends on it has no band.
  static Distribution single_run(double value);

  // The share of an assumed spread that lies between the bounds.
  double share_within(double least, double most) const;
  Distribution truncated(double least, double most) const;

  Family family() const { return family_; }
  bool is_exact() const { return family_ == Family::exact; }
  bool is_measured() const;
  // The expectation; for a measurement, the sample mean.
  double mean() const;
  double quantile(double probability) const;

  // The same, but that a measurement has light tails: it is lognormal, or T is normal.
  Distribution with_finite_variance() const;

  // For a measured mean: the distribution of T, and the draw that a value of T stands for.
  Distribution pivot() const;
  double at_pivot(double t) const;

  friend auto operator<=>(const Distribution&, const Distribution&) = default;

 private:
  Distribution(Family family, double a, double b, double c);
  double untruncated_cdf(double value) const;
  double untruncated_quantile(double probability) const;
  double truncated_mean() const;

  Family family_;
  double a_, b_, c_;  // the arguments of the family's function above; lognormal: mu and sigma
  double least_ = -infinity;
  double most_ = infinity;
  double first_probability_ = 0;  // the part of the untruncated distribution that is kept
  double last_probability_ = 1;
};

}  // namespace bqworth
