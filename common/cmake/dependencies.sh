# shellcheck shell=bash
# Installs what a command needs and this machine lacks: by apt, or without root from conda-forge.
# Never the CUDA Toolkit. ./cudalab reads this file, having set `root` and `build`.
: "${root:?}" "${build:?}"

# group, how it is found, its name there, Debian's package, conda-forge's
readonly dependencies='
core  program  c++            g++                   gxx=13
core  library  clang          clang-22,llvm-22-dev   clang=22,llvmdev=22
core  program  nm             binutils              binutils
core  program  cmake          cmake                 cmake
core  program  make           make                  make
core  library  fmt            libfmt-dev            fmt=11
core  library  nlohmann_json  nlohmann-json3-dev    nlohmann_json
core  library  CLI11          libcli11-dev          cli11
core  library  OpenSSL        libssl-dev            openssl
core  library  doctest        doctest-dev           doctest
core  library  cmark-gfm      libcmark-gfm-dev      cmark-gfm
core  library  cmark-gfm-extensions  libcmark-gfm-extensions-dev  cmark-gfm
core  library  Boost          libboost-context-dev  libboost-devel
test  library  rapidcheck     librapidcheck-dev     rapidcheck
grade library  LibArchive     libarchive-dev        libarchive
grade program  bwrap          bubblewrap            bubblewrap
debug program  gdb            gdb                   gdb
docs  program  doxygen        doxygen               doxygen
mpi   program  mpiexec        libopenmpi-dev        openmpi
'

# conda's compilers fail in a path with spaces, so its packages live apart from the course.
readonly conda_prefix=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/cudalab/conda

say() { echo "cudalab: $*" >&2; }

use_conda_packages() {
  # A cache may be emptied at any time, and then the packages have to be fetched again.
  if [[ -L $build/conda && ! -d $build/conda ]]; then rm -f "$build/conda" "$build"/stamps/packages-*; fi
  [[ -d $build/conda ]] || return 0
  export PATH=$conda_prefix/bin:$PATH
  export CMAKE_PREFIX_PATH=$conda_prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
}

has_program() {
  case $1 in
    c++) [[ ${CXX:-} ]] || command -v c++ || command -v g++ || command -v clang++ ;;
    make) command -v make || command -v ninja ;;
    *) command -v "$1" ;;
  esac >/dev/null
}

cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt" 2>/dev/null || true; }

# Prints the names of the libraries that CMake cannot find. Fails if CMake cannot look.
missing_libraries() {
  local options=()
  rm -rf "$build/probe"
  command -v make >/dev/null || options=(-G Ninja)
  cmake -S "$root/common/cmake/probe" -B "$build/probe" "${options[@]}" \
    "-DCMAKE_PREFIX_PATH=$(cached CMAKE_PREFIX_PATH)" "-DCUDALAB_CLANG=$(cached CUDALAB_CLANG)" &>/dev/null && cat "$build/probe/missing.txt"
}

# Sets `debs` and `condas` to the packages that these groups lack.
find_missing() {
  local libraries group kind name deb conda core_missing='' whole_core=()
  debs=()
  condas=()
  libraries=$(missing_libraries) || libraries=all
  while read -r group kind name deb conda; do
    [[ $group && " $* " == *" $group "* ]] || continue
    IFS=, read -ra deb <<<"$deb"
    IFS=, read -ra conda <<<"$conda"
    [[ $group == core ]] && whole_core+=("${conda[@]}")
    if [[ $kind == program ]]; then
      has_program "$name" && continue
    elif [[ $libraries != all ]]; then
      grep -qx "$name" <<<"$libraries" || continue
    fi
    debs+=("${deb[@]}")
    if [[ $group == core ]]; then core_missing=yes; else condas+=("${conda[@]}"); fi
  done <<<"$dependencies"
  # conda's libraries are built for its own compiler, so the core comes whole or not at all.
  if [[ $core_missing ]]; then condas+=("${whole_core[@]}"); fi
}

may_use_sudo() {
  local reply
  command -v sudo >/dev/null && [[ -t 2 ]] && (: </dev/tty) 2>/dev/null || return 1
  read -r -p "cudalab: install ${debs[*]} with sudo apt-get? [Y/n] " reply </dev/tty
  [[ $reply != [nN]* ]]
}

install_with_apt() {
  local version apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
  command -v apt-get >/dev/null || return 1
  if ((EUID != 0)); then
    may_use_sudo || return 1
    apt=(sudo "${apt[@]}")
  fi
  "${apt[@]}" update || true # One broken source must not stop the others.
  for version in 22 21 20 19 ''; do # An older release has an older clang.
    [[ $version && $(apt-cache show "clang-$version" 2>/dev/null) ]] && break
  done
  if [[ -z $version && ${debs[*]} == *clang-* ]]; then
    say "apt offers no clang 19 or newer here. conda-forge has one: see docs/setup.md."
    return 1
  fi
  debs=("${debs[@]/-22/-$version}")
  say "installing ${debs[*]}"
  "${apt[@]}" install -y --no-install-recommends "${debs[@]}"
}

install_with_conda() {
  local conda verb=create
  ((${#condas[@]})) || return 1
  conda=$(command -v micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1)
  [[ $conda ]] || return 1
  [[ -d $conda_prefix/conda-meta ]] && verb=install
  say "installing ${condas[*]} from conda-forge into $conda_prefix"
  "$conda" "$verb" -y -p "$conda_prefix" --override-channels -c conda-forge "${condas[@]}" || return
  ln -sfn "$conda_prefix" "$build/conda"
  use_conda_packages
}

# need GROUP... makes sure of these groups of packages, and fails if some are still missing.
need() {
  local stamp
  stamp=$build/stamps/packages-$(tr ' ' - <<<"$*")
  [[ -f $stamp && ! ${BASH_SOURCE[0]} -nt $stamp ]] && return
  mkdir -p "$build/stamps"
  {
    flock 8
    find_missing "$@"
    if ((${#debs[@]})); then
      install_with_apt >&2 </dev/null || install_with_conda >&2 </dev/null || true
      find_missing "$@"
    fi
  } 8>"$build/packages.lock"
  rm -f "$build/stamps/machine" # CMake has to look again, whoever installed them.
  if ((${#debs[@]})); then
    say "these packages are missing and could not be installed: ${debs[*]}"
    say "install them with apt as root${condas[*]:+, or put micromamba or conda on PATH,} and try again"
    return 1
  fi
  touch "$stamp"
}
