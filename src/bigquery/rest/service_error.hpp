// BigQuery cannot be reached, or will not answer.
#pragma once

#include <stdexcept>

namespace bqworth::bigquery {

// The message is whole sentences, and holds no token.
class ServiceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace bqworth::bigquery
