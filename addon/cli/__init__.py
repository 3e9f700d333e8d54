"""`planetfall ...` and `blender -b -c planetfall ...`: thin, over the same calls as the operators."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..core.errors import PlanetfallError

# Each is a module here, with `add_arguments(parser)` and `run(args, console) -> exit status`.
COMMANDS = {
    "build": "Build a shot file into a .blend",
    "preview": "Render a movie, frames and a contact sheet",
    "check": "Measure a shot against the two rules and its limits",
    "export": "Write a shot's track, settings or site for the game",
    "sweep": "Try a grid of thresholds",
    "probe": "Say what a heightmap holds, and its heights at given places",
}


def main(argv: Sequence[str]) -> int:
    """Exit status 0 is success, 1 a failed check and 2 bad input."""
    from .console import BAD_INPUT, INTERRUPTED, Parser, open_console  # Blender imports this module as it starts

    with open_console() as console:
        parser = Parser(console, prog="planetfall", description="Build, check and render planetary landings.")
        commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
        for name, summary in COMMANDS.items():
            command = commands.add_parser(name, console=console, help=summary, description=summary + ".")
            if name in argv[:1]:  # importing a command can mean starting Blender
                module = import_module(f".{name}", __package__)
                module.add_arguments(command)
                command.set_defaults(run=module.run)
        try:
            args = parser.parse_args(argv)
            return int(args.run(args, console))
        except SystemExit as stop:
            return int(stop.code or 0)
        except PlanetfallError as error:
            console.note("planetfall: " + " ".join(str(error).split()))
            return BAD_INPUT
        except KeyboardInterrupt:
            console.note("planetfall: stopped.")
            return INTERRUPTED


def standalone() -> NoReturn:
    """The pip command. Blender as a module prints, crashes or hangs as Python shuts down, so that is skipped."""
    status = main(sys.argv[1:])
    sys.stderr.flush()
    os._exit(status)
