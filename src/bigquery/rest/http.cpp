#include "bigquery/rest/http.hpp"

#include <fmt/core.h>

#include "bigquery/rest/curl_library.hpp"
#include "bigquery/rest/service_error.hpp"
#include "core/version.hpp"

namespace bqworth::bigquery {
namespace {

constexpr std::size_t longest_reply = std::size_t{256} << 20;

struct Collected {
  std::string body;
  bool out_of_memory = false;
};

// An exception that passed through libcurl would leave it unable to cancel the job.
std::size_t collect_reply(char* data, std::size_t /*size*/, std::size_t count, void* target) {
  auto& [body, out_of_memory] = *static_cast<Collected*>(target);
  if (body.size() + count > longest_reply) return 0;
  try {
    body.append(data, count);
  } catch (const std::bad_alloc&) {
    out_of_memory = true;
  }
  return out_of_memory ? 0 : count;
}

bool is_beyond_retrying(CURLcode code) {
  return code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE ||
         code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_URL_MALFORMAT ||
         code == CURLE_WRITE_ERROR;
}

}  // namespace

void Http::set(auto option, auto value) {
  if (const CURLcode code = curl_->set(handle_.get(), option, value); code != CURLE_OK)
    throw ServiceError(fmt::format("libcurl refused a setting: {}.", curl_->describe(code)));
}

Http::Http(Endpoint endpoint)
    : endpoint_(std::move(endpoint)),
      curl_(std::make_unique<const CurlLibrary>()),
      handle_(curl_->init(), curl_->cleanup) {
  if (!handle_) throw ServiceError("libcurl could not be started.");
  set(CURLOPT_FOLLOWLOCATION, 0L);
  set(CURLOPT_SSL_VERIFYPEER, 1L);
  set(CURLOPT_SSL_VERIFYHOST, 2L);
  set(CURLOPT_USERAGENT, fmt::format("bqworth/{}", version()).c_str());
  set(CURLOPT_WRITEFUNCTION, collect_reply);
  // A proxy from the environment would get a plain request, token and all.
  if (endpoint_.is_loopback()) set(CURLOPT_PROXY, "");
}

Http::~Http() = default;

HttpReply Http::send(const std::string& target, const std::optional<std::string>& json,
                     const std::string& token, WallTime timeout) {
  const std::unique_ptr<curl_slist, decltype(curl_->free_list)> headers(
      curl_->append(nullptr, fmt::format("Authorization: Bearer {}", token).c_str()),
      curl_->free_list);
  if (json) {
    curl_->append(headers.get(), "Content-Type: application/json");
    curl_->append(headers.get(), "Expect:");
    set(CURLOPT_POSTFIELDS, json->c_str());
  } else {
    set(CURLOPT_HTTPGET, 1L);
  }
  Collected collected;
  set(CURLOPT_URL, (endpoint_.url() + target).c_str());
  set(CURLOPT_TIMEOUT_MS, std::lround(timeout.count()));
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_WRITEDATA, &collected);

  const CURLcode code = curl_->perform(handle_.get());
  if (collected.out_of_memory) throw std::bad_alloc();
  if (is_beyond_retrying(code)) {
    throw ServiceError(fmt::format("{} cannot be used: {}. Check the endpoint and any proxy.",
                                   endpoint_.url(), curl_->describe(code)));
  }
  if (code != CURLE_OK) return {0, curl_->describe(code)};
  HttpReply reply{0, std::move(collected.body)};
  curl_->info(handle_.get(), CURLINFO_RESPONSE_CODE, &reply.status);
  return reply;
}

std::string Http::escaped(std::string_view text) const {
  const std::unique_ptr<char, decltype(curl_->release)> result(
      curl_->escape(handle_.get(), std::string(text).c_str(), 0), curl_->release);
  if (!result) throw std::bad_alloc();
  return result.get();
}

}  // namespace bqworth::bigquery
