"""Checks the scene as it plays and renders, against the two rules and the shot's limits."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..core.checks.clearances import measure_clearances
from ..core.checks.findings import Report
from ..core.checks.judging import judge
from ..core.progress import Progress, silent
from ..core.snap.ground import Ground
from ..core.vectors import Floats, length
from . import baking, building, kept_timing, lander, snapping
from .data.matrices import matrix_under, transformed
from .data.meshes import positions_of
from .drawn import drawn_ground
from .landing import Landing
from .observing import observe


def check(landing: Landing, progress: Progress = silent, warnings: Sequence[str] = ()) -> Report:
    """The scene is left as it was. `warnings` go into the report."""
    landing.refresh()
    shot, frame, flown = landing.shot, landing.frame, baking.flown(landing)
    snapped: list[bool] = []
    seen = observe(landing, progress, None if flown else lambda: snapped.append(snapping.is_landed(landing)))
    landed = flown.track.landed.take(seen.frames - 1, mode="clip") if flown else np.array(snapped)

    progress("Measuring the ground", 1.0)
    ground = drawn_ground(landing, frame) if frame else Ground(np.zeros(3), ())
    gear, summit = lander.gear(landing, shot.ship), _summit(landing, ground.center) if frame else math.inf
    above = measure_clearances(seen, ground, summit, gear, shot.ship.contact, landed, flown is not None)
    if stale := building.staleness(landing):
        warnings = [*warnings, f"{stale}. Press Update Shot to check your changes."]
    report = judge(seen, above, shot.check, warnings)
    hints = kept_timing.warnings(landing) if any(f.code == "roll_rate" for f in report.findings) else []
    return replace(report, warnings=(*report.warnings, *hints), invented=baking.has_invented_detail(landing))


def _summit(landing: Landing, center: Floats) -> float:
    """The terrain's greatest distance from the centre. Infinite where modifiers could add to it."""
    meshes = [obj for obj in landing.all("terrain") if obj.type == "MESH" and obj.data.vertices]
    if any(obj.modifiers or obj.data.shape_keys for obj in meshes):
        return math.inf
    site = landing.find("site")
    points = (transformed(positions_of(obj.data), matrix_under(obj, site)) for obj in meshes)
    return max((float(length(each - center.astype(np.float32)).max()) for each in points), default=math.inf)
