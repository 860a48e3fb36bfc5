// The OAuth access token: from the environment, else from gcloud.
#pragma once

#include <string>

namespace bqworth::bigquery {

class AccessToken {
 public:
  // The token is fetched on first use. Throws a ServiceError if there is none.
  const std::string& value();
  // Drops a refused token, so that gcloud is asked again. False if it came from the environment.
  bool renew();

  // A server's message without the token and without e-mail addresses.
  std::string scrubbed(std::string message) const;

 private:
  std::string value_;
  bool from_environment_ = false;
};

}  // namespace bqworth::bigquery
