#!/usr/bin/env bash
# Strict mypy on the package and the scripts. mypy names a package after its folder, so it is shown a link to the checkout.
source "$(dirname "$0")/common.sh"

mypy=$(cd "$venv" && pwd)/bin/mypy
view=$(mktemp -d)
trap 'rm -r "$view"' EXIT
ln -s "$checkout" "$view/planetfall"
cd "$view"

sources=(planetfall/__init__.py planetfall/addon)
search=.
for scripts in tools benchmarks; do
    [ -d "planetfall/$scripts" ] || continue
    sources+=("planetfall/$scripts")
    search+=":planetfall/$scripts"
done
MYPYPATH=$search "$mypy" --config-file "$checkout/pyproject.toml" --cache-dir "$checkout/.mypy_cache" \
    --explicit-package-bases "${sources[@]}"
