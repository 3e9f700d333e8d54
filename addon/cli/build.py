"""planetfall build SHOT.toml -o OUT.blend"""

import argparse
from pathlib import Path

from ..core.errors import PlanetfallError
from ..scene import baking, shots
from .console import Console


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shot", type=Path, metavar="SHOT.toml")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.blend")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace, console: Console) -> int:
    if args.shot.suffix.lower() == ".blend":
        raise PlanetfallError(f"{args.shot.name} is built already. Give a shot file.")
    if args.output.suffix.lower() != ".blend":
        raise PlanetfallError(f"{args.output} does not end in .blend. Name the output as in `-o landing.blend`.")
    landing, outcome = shots.open_file(args.shot, console.progress)
    shots.save_blend(args.output)
    if args.json:
        contact = baking.last_contact(landing)
        facts = contact and {key: contact[key] for key in ("height", "tilt", "gaps")}
        console.json({"output": str(args.output), "contact": facts, "warnings": outcome.warnings})
    else:
        console.warn(outcome.warnings)
        console.say(f"{args.output}: {outcome.summary}")
    return 0
