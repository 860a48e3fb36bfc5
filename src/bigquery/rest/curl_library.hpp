// libcurl, loaded only when `measure` needs it. Linked, it brings 28 shared libraries into every
// command: `--version` takes 8.3 ms instead of 4.2, and `decide models/denormalise.toml` 16.5
// instead of 11.9. Those are medians of user and system time over 200 alternating runs of a release
// build on Debian 12, with and without LD_PRELOAD=libcurl.so.4.
#pragma once

#include <curl/curl.h>
#include <dlfcn.h>

#include "bigquery/rest/service_error.hpp"

namespace bqworth::bigquery {

// Making one throws a ServiceError if libcurl is not installed. The library stays loaded.
struct CurlLibrary {
  template <class Function>
  static Function* load(const char* name) {
    void* library = dlopen(BQWORTH_CURL_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr)
      throw ServiceError("measure needs libcurl, which could not be loaded. Install libcurl4.");
    return reinterpret_cast<Function*>(function);
  }

// NOLINTNEXTLINE(bugprone-macro-parentheses): `member` is a name being declared
#define BQWORTH_CURL(member, name) decltype(name)* member = load<decltype(name)>(#name)
  BQWORTH_CURL(init, curl_easy_init);
  BQWORTH_CURL(cleanup, curl_easy_cleanup);
  BQWORTH_CURL(set, curl_easy_setopt);
  BQWORTH_CURL(perform, curl_easy_perform);
  BQWORTH_CURL(info, curl_easy_getinfo);
  BQWORTH_CURL(describe, curl_easy_strerror);
  BQWORTH_CURL(escape, curl_easy_escape);
  BQWORTH_CURL(release, curl_free);
  BQWORTH_CURL(append, curl_slist_append);
  BQWORTH_CURL(free_list, curl_slist_free_all);
#undef BQWORTH_CURL
};

}  // namespace bqworth::bigquery
