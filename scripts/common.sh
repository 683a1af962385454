# shellcheck shell=bash
# Set-up shared by the scripts beside this file. It reports on standard error, reads no input and
# keeps the working folder, because scripts/run hands all three to tenet.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

declare -A packages_for=(
  [build]="g++ cmake ninja-build ccache mold pkg-config libfmt-dev libcli11-dev libboost1.81-dev
           libpcre2-dev nlohmann-json3-dev libedit-dev libpugixml-dev libutfcpp-dev
           libcurl4-openssl-dev libtomlplusplus-dev
           libsqlite3-dev libpq-dev libnats-dev libboost-url1.81-dev python3-dev pybind11-dev"
  [test]="clang-19 libclang-rt-19-dev libgtest-dev libgmock-dev curl openssl postgresql python3 time
          python3-aiohttp nodejs chromium chromium-driver zsh fish python3-venv python3-matplotlib mypy
          git make nats-server iproute2 spin"
  [package]="dpkg-dev file"
  [lint]="clang-format-19 clang-tidy-19 libclang-19-dev llvm-19-dev shellcheck flake8 mypy
          eslint node-typescript"
)

heading() {
  echo "== $*" >&2
}

# install_packages_for PURPOSE...: installs those of the Debian packages above that are missing.
install_packages_for() {
  if ! command -v dpkg-query >/dev/null; then
    echo "No apt here: assuming that the packages listed in $root/scripts/common.sh are present." >&2
    return
  fi

  local installed purpose package missing=()
  installed=$(dpkg-query --show --showformat '<${Package} ${db:Status-Status}>')
  for purpose in "$@"; do
    for package in ${packages_for[$purpose]}; do
      [[ $installed == *"<$package installed>"* ]] || missing+=("$package")
    done
  done
  ((${#missing[@]} > 0)) || return 0

  heading "Installing missing packages: ${missing[*]}"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and sudo is missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  # One unreachable source fails the update, yet the others may well have what is needed.
  "${apt[@]}" update </dev/null >&2 || echo "Going on with the package lists at hand." >&2
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" </dev/null >&2
}

# configure_preset PRESET: Ninja notices changes to the CMake files, but not to the presets. A
# cache that was made for another compiler would lose their settings, so it starts afresh.
configure_preset() {
  if [[ ! $root/build/$1/build.ninja -nt $root/CMakePresets.json ]]; then
    cmake -S "$root" --fresh --preset "$1" --log-level=WARNING </dev/null >&2
  fi
}

# compiling COMMAND...: huge pages take a tenth off Clang's time, and in depend mode ccache does not
# preprocess each file an extra time.
compiling() {
  GLIBC_TUNABLES=glibc.malloc.hugetlb=1 CCACHE_DEPEND=1 "$@"
}

# build_preset PRESET [TARGET]: prints nothing when the build is up to date.
build_preset() {
  configure_preset "$1"
  compiling cmake --build "$root/build/$1" --target "${2:-all}" \
    --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" </dev/null |
    sed --unbuffered '/^ninja: no work to do/d; /Re-checking globbed directories/d' >&2
}
