# Shared by the shell scripts: where things are, and how to get Debian packages. Sourced, not run.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${PLANETFALL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/planetfall}
venv=${VENV:-$checkout/.venv}

say() { printf '%s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null; }
is_root() { [ "$(id -u)" = 0 ]; }

# A stamp file holds what a finished set-up was made from, so that it is redone only when that changes.
is_current() { [ -f "$1" ] && [ "$(cat "$1")" = "$2" ]; }

# apt_install WHY PACKAGE...: install as root, else stop with the command to run. Nothing here calls sudo.
apt_install() {
    local why=$1
    shift
    have apt-get || die "$why. Install your system's equivalents of these Debian packages: $*"
    is_root || die "$why. Run: sudo apt-get update && sudo apt-get install $*"
    say "$why. Installing $*"
    apt-get update -qq >&2 || say "Some package lists could not be updated."
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}
