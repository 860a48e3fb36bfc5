// The special functions that the distributions need, so that Boost.Math is compiled only once.
#pragma once

namespace bqworth {

double normal_cdf(double score);
double normal_quantile(double probability);
double student_quantile(double degrees_of_freedom, double probability);
double beta_cdf(double alpha, double beta, double value);
double beta_quantile(double alpha, double beta, double probability);

}  // namespace bqworth
