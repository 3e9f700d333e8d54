"""Chooses the source of a shot's path. Like `plan`, it does not use bpy."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..core.cameras import Poses
from ..core.flight.route import GroundHeights, Route, curve_route, generated_route, with_landings
from ..core.frames import SiteFrame
from ..core.heights.elevation import Elevation
from ..core.logs.route import log_router
from ..core.logs.rows import FlightLog
from ..core.progress import Progress
from ..core.settings.qualities import QUALITIES
from ..core.settings.shot import Shot
from ..core.vectors import Floats, unit
from ..formats.flight_logs.reader import read_flight_log


@dataclass(frozen=True)
class Authored:
    """What the artist has set by hand, read from the scene. `keys` wins over `curve`, and both over a log."""

    keys: Route | None = None
    curve: Floats | None = None
    percent: Floats | None = None  # of the flight at each frame, from an edited time curve
    own_cameras: tuple[tuple[Poses, float], ...] = ()  # the artist's own, with their lenses
    log: FlightLog | None = None  # the shot's, if it has been read already


def router(
    shot: Shot, authored: Authored, fps: float, offset: float, ground: GroundHeights, progress: Progress
) -> Callable[[SiteFrame], Route]:
    """The route is asked for twice, since the frame's height is not exact until the terrain is built."""
    if shot.descent.trajectory and authored.keys is None and authored.curve is None:
        log = authored.log or read_flight_log(Path(shot.descent.trajectory), shot.descent, progress)
        return log_router(log, shot, offset, ground, fps, authored.percent)

    def route_in(frame: SiteFrame) -> Route:
        if authored.keys is not None:
            route = authored.keys
        elif authored.curve is not None:
            route = curve_route(authored.curve, shot, frame, fps, authored.percent)
        else:
            return generated_route(shot, shot.body.resolve(), frame, offset, ground, fps, authored.percent)
        return with_landings(route, clearance_over(frame, ground), offset)

    return route_in


def ground_heights(elevation: Elevation, shot: Shot) -> GroundHeights:
    """With as much detail as the ground under the pads will have."""
    finest = QUALITIES[shot.terrain.quality].pad_cell
    return lambda directions: elevation.heights(directions, np.full(len(directions), finest))


def clearance_over(frame: SiteFrame, ground: GroundHeights) -> Callable[[Floats], Floats]:
    return lambda points: frame.altitude(points) - ground(unit(frame.to_body(points)))
