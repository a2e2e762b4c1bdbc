# shellcheck shell=bash
# Sourced from the repository's root by the scripts that need programs from conda-forge.

# Usage: has PROGRAM MINIMUM_VERSION
has() {
  local version
  version=$("$1" --version 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)+' | sed -n 1p) || return
  printf '%s\n' "$2" "$version" | sort --check=quiet --version-sort
}

# Usage: need PROGRAM MINIMUM_VERSION PACKAGE=VERSION
# Leaves the program on PATH, installing the package in target/tools unless it is there already.
need() {
  local prefix=$PWD/target/tools/${3%%=*}
  has "$1" "$2" && return
  if ! has "$prefix/bin/$1" "$2"; then
    if ! command -v micromamba >/dev/null; then
      echo "Install $1 $2 or later, or micromamba to have it fetched." >&2
      return 1
    fi
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$3"
  fi
  PATH=$prefix/bin:$PATH
}

# Usage: need_rust_target TARGET
# Leaves a Rust toolchain on PATH that can build for the target: the one that is there, if it can.
# The one that is fetched has every target that these scripts use.
need_rust_target() {
  local prefix=$PWD/target/tools/rust-cross
  [ -d "$(rustc --print target-libdir --target "$1")" ] && return
  if [ ! -x "$prefix/bin/rustc" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "Run 'rustup target add $1', or install micromamba to have a toolchain fetched." >&2
      return 1
    fi
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
      rust=1.96 rust-std-{wasm32-unknown-unknown,x86_64-pc-windows-msvc,aarch64-apple-darwin}=1.96
  fi
  PATH=$prefix/bin:$PATH
}
