# shellcheck shell=bash
# Sourced by the scripts that need programs from Debian.

# Usage: need_debian PROGRAM PACKAGE...
need_debian() {
  command -v "$1" >/dev/null && return
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$EUID" -eq 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --no-install-recommends "${@:2}" >/dev/null
}
