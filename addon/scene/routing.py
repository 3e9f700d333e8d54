"""Chooses the source of a shot's path. Like `plan`, it does not use bpy."""

from collections.abc import Callable
from dataclasses import dataclass

from ..core.cameras import Poses
from ..core.frames import SiteFrame
from ..core.progress import Progress
from ..core.route import GroundHeights, Route, curve_route, generated_route, with_landings
from ..core.shot import Shot
from ..core.vectors import Floats, unit


@dataclass(frozen=True)
class Authored:
    """What the artist has set by hand, read from the scene. `keys` wins over `curve`, and both over the descent."""

    keys: Route | None = None
    curve: Floats | None = None
    percent: Floats | None = None  # of the flight at each frame, from an edited time curve
    own_cameras: tuple[tuple[Poses, float], ...] = ()  # the artist's own, with their lenses


def router(
    shot: Shot, authored: Authored, fps: float, offset: float, ground: GroundHeights, progress: Progress
) -> Callable[[SiteFrame], Route]:
    """The route is asked for twice, since the frame's height is not exact until the terrain is built."""

    def route_in(frame: SiteFrame) -> Route:
        if authored.keys is not None:
            route = authored.keys
        elif authored.curve is not None:
            route = curve_route(authored.curve, shot, frame, fps, authored.percent)
        else:
            return generated_route(shot, shot.body.resolve(), frame, offset, ground, fps, authored.percent)
        return with_landings(route, clearance_over(frame, ground), offset)

    return route_in


def clearance_over(frame: SiteFrame, ground: GroundHeights) -> Callable[[Floats], Floats]:
    return lambda points: frame.altitude(points) - ground(unit(frame.to_body(points)))
