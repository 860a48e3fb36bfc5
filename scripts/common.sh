# Shared by the scripts: installs missing packages and builds. All of it speaks on standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build libboost-math-dev libboost-program-options-dev
  libcurl4-openssl-dev libeigen3-dev libfmt-dev libicu-dev libisal-dev libpstreams-dev libsimde-dev
  libsimdjson-dev libtbb-dev libtomlplusplus-dev libxlsxwriter-dev libxxhash-dev nlohmann-json3-dev)
test_packages=(doctest-dev libcsv-dev zlib1g-dev)

say() { echo "bqworth: $*" >&2; }

needed=()

# Installs those of the given Debian packages that are missing. On other systems it only notes
# them, for `build` to name if it fails.
need() {
  needed+=("$@")
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "packages are missing. As root, run: apt-get install ${missing[*]}"
      exit 2
    fi
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || say "apt-get update failed; going on"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# build FOLDER TARGET [CMAKE_OPTION...]
build() {
  local folder=$root/$1 target=$2 log
  shift 2
  if [[ ! -f $folder/build.ninja && ! -f $folder/Makefile ]] || (($#)); then
    [[ -f $folder/CMakeCache.txt ]] || ! command -v ninja >/dev/null || set -- -G Ninja "$@"
    if ! log=$(cmake -S "$root" -B "$folder" "$@" 2>&1); then
      echo "$log" >&2
      say "something above is missing. The build needs CMake 3.25, a C++20 compiler and what"
      say "Debian calls: ${needed[*]}"
      exit 2
    fi
  fi
  [[ -x $folder/bqworth ]] || say "building in $folder, which takes a few minutes"
  if ! log=$(cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" 2>&1); then
    echo "$log" >&2
    exit 2
  fi
}
