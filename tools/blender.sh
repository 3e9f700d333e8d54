#!/usr/bin/env bash
# Run a real Blender whose Python can import the bundled libraries and the test tools: tools/blender.sh ARGS...
#
# BLENDER names the binary; without it, Debian 13's is used. With no screen: xvfb-run -a tools/blender.sh ARGS...
# The libraries go into the cache, never into Blender's own folder, and numpy is not among them.
source "$(dirname "$0")/common.sh"

blender=${BLENDER:-$checkout/tools/debian_blender.sh}
have "$blender" || die "BLENDER=$blender is not a program. Give the path of the blender executable."

python=$("$blender" -b --factory-startup --python-expr 'import sys; print("python=%d.%d" % sys.version_info[:2])' |
    sed -n 's/^python=//p')
[ -n "$python" ] || die "$blender did not run Python. Planetfall needs Blender 4.2 or later."

pins=$(cat "$checkout"/requirements/{bundled,test}.txt | cksum | cut -d' ' -f1)
site=$cache/site-$python-$pins
if [ ! -d "$site" ]; then
    [ -x "$venv/bin/python" ] || "$checkout/tools/setup.sh"
    say "Installing libraries for Blender's Python $python in $site"
    mkdir -p "$cache"
    partial=$(mktemp -d "$site.XXXXXX")
    "$venv/bin/python" "$checkout/tools/wheels.py" "$python" "$partial" >&2 || { rm -rf "$partial"; exit 1; }
    mv "$partial" "$site"
fi

PYTHONPATH=$site${PYTHONPATH:+:$PYTHONPATH} exec "$blender" --python-use-system-env "$@"
