#!/usr/bin/env bash
# Install the npm packages that some tests compare against, into tests/node_modules.
source "$(dirname "$0")/common.sh"

cd "$checkout/tests"
if ! have npm; then
    say "npm is not installed, so the tests that need Node.js will be skipped."
    exit 0
fi
made_from=$(cksum <package.json)
is_current node_modules/planetfall.stamp "$made_from" && exit 0
# Both packages are pinned and have no dependencies, so there is nothing for a lock file to add.
npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error >&2
echo "$made_from" >node_modules/planetfall.stamp
