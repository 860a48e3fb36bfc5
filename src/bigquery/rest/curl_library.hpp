// libcurl, loaded when it is first needed. Linking it would add some thirty shared libraries, and
// 6 ms, to the start of every command.
#pragma once

#include <curl/curl.h>

namespace bqworth::bigquery {

struct CurlLibrary {
  // Throws a ServiceError if it is not installed. It stays loaded.
  CurlLibrary();

  decltype(&curl_easy_init) init = nullptr;
  decltype(&curl_easy_cleanup) cleanup = nullptr;
  decltype(&curl_easy_setopt) set = nullptr;
  decltype(&curl_easy_perform) perform = nullptr;
  decltype(&curl_easy_getinfo) info = nullptr;
  decltype(&curl_easy_strerror) describe = nullptr;
  decltype(&curl_easy_escape) escape = nullptr;
  decltype(&curl_free) release = nullptr;
  decltype(&curl_slist_append) append = nullptr;
  decltype(&curl_slist_free_all) free_list = nullptr;
};

}  // namespace bqworth::bigquery
