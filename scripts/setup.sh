# shellcheck shell=bash
# Sourced by the other scripts: finds the checkout and installs what they need.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

# need PACKAGE...: installs those of the Debian packages that are missing, and the build tools.
need() {
  local wanted=(g++ cmake ninja-build pkg-config "$@") missing=() package as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here, so this assumes the equivalents of: ${wanted[*]}" >&2
    return
  fi
  for package in $(printf '%s\n' "${wanted[@]}" | sort -u); do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# need_for FOLDER...: installs what each packages.txt in and below the folders lists.
need_for() {
  local packages
  read -r -d '' -a packages < <(cd "$root" && find "$@" -name packages.txt -exec cat {} +) || true
  need "${packages[@]}"
}

# want_from_conda PACKAGE: installs an optional conda-forge package in build/conda/PACKAGE if micromamba is here.
want_from_conda() {
  local prefix=$root/build/conda/$1
  if [[ ! -d $prefix ]] && command -v micromamba >/dev/null; then
    echo "Installing $1 from conda-forge into $prefix" >&2
    micromamba create -y -q -p "$prefix" -c conda-forge "$1" >&2 || rm -rf "$prefix"
  fi
  [[ -d $prefix ]] || echo "$1 was not installed, as that takes micromamba; going on without it." >&2
}

# build PRESET [TARGET] [CMAKE_OPTION...]
build() {
  (cd "$root" && cmake --preset "$1" --log-level=WARNING "${@:3}" >/dev/null &&
    cmake --build "build/$1" -j "$jobs" --target "${2:-all}") >&2
}
