"""planetfall export SHOT.toml|FILE.blend -o TRACK.json"""

import argparse
from pathlib import Path

from ..scene import exporting, shots
from .console import Console


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("shot", type=Path, metavar="SHOT.toml|FILE.blend")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=".json or .csv: the track. .glb: the site")
    add("--settings", action="store_true", help="write the settings alone, as JSON")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace, console: Console) -> int:
    exporting.check_output(args.output, args.settings)
    landing, opened = shots.open_file(args.shot, console.progress)
    outcome = exporting.export(landing, args.output, args.settings, console.progress)
    warnings = [*opened.warnings, *outcome.warnings]
    if args.json:
        console.json({"output": str(args.output), "warnings": warnings})
    else:
        console.warn(warnings)
        console.say(outcome.summary)
    return 0
