#include "bigquery/rest/curl_library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "bigquery/rest/service_error.hpp"

namespace bqworth::bigquery {
namespace {

template <class Function>
void look_up(Function& function, void* library, const char* name) {
  function = reinterpret_cast<Function>(dlsym(library, name));
  if (function == nullptr) throw ServiceError(fmt::format("libcurl has no {}.", name));
}

}  // namespace

CurlLibrary::CurlLibrary() {
  void* library = dlopen(BQWORTH_CURL_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    throw ServiceError("measure needs libcurl, which could not be loaded. Install libcurl4.");
  look_up(init, library, "curl_easy_init");
  look_up(cleanup, library, "curl_easy_cleanup");
  look_up(set, library, "curl_easy_setopt");
  look_up(perform, library, "curl_easy_perform");
  look_up(info, library, "curl_easy_getinfo");
  look_up(describe, library, "curl_easy_strerror");
  look_up(escape, library, "curl_easy_escape");
  look_up(release, library, "curl_free");
  look_up(append, library, "curl_slist_append");
  look_up(free_list, library, "curl_slist_free_all");
}

}  // namespace bqworth::bigquery
