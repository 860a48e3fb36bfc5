#include "stats/special.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>

namespace bqworth {
namespace {

// Long double is several times slower, and its width differs between processors.
using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

}  // namespace

double normal_cdf(double score) { return std::erfc(-score / std::numbers::sqrt2) / 2; }

double normal_quantile(double probability) {
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability, InDouble());
}

double student_quantile(double degrees_of_freedom, double probability) {
  return quantile(boost::math::students_t_distribution<double, InDouble>(degrees_of_freedom),
                  probability);
}

double beta_cdf(double alpha, double beta, double value) {
  return boost::math::ibeta(alpha, beta, value, InDouble());
}

double beta_quantile(double alpha, double beta, double probability) {
  return boost::math::ibeta_inv(alpha, beta, probability, InDouble());
}

}  // namespace bqworth
