"""Find Safe Spot: a build whose plan first searches for its site (see `core.snap.safe_spot`).

A place is taken only once a `pads` snap on the terrain planned for it is within the limit.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import PurePath

import numpy as np

from ...core.cubesphere import level_for
from ...core.drawing.legends import length_text
from ...core.errors import PlanetfallError
from ...core.frames import SiteFrame
from ...core.heights.elevation import Elevation
from ...core.invented.relief import Relief
from ...core.progress import Progress, silent
from ...core.settings.qualities import QUALITIES
from ...core.settings.schema import with_value
from ...core.settings.shot import Shot
from ...core.snap.contact import Gear, snap
from ...core.snap.ground import Ground, Triangles
from ...core.snap.safe_spot import Search
from ...core.vectors import Floats, floats, length
from ...formats.heightmaps import open_heightmap, open_terrain
from .. import building, relocating
from ..drawn import drawn_ground
from ..landing import Landing
from ..outcome import Outcome
from ..plan import Plan, make_plan
from . import inspection

MOST_PLANS = 8
_AT_SITE = 0.5  # metres
_POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


@dataclass(frozen=True)
class SafeBuild(building.Build):
    frame: SiteFrame = field(kw_only=True)  # of the site that is left
    pads: Floats = field(kw_only=True)

    def plan(self, progress: Progress = silent) -> Plan:
        search = self._search()
        for lat, lon in islice(search.spots(progress), MOST_PLANS):
            moved, warnings = _moved(self.request.shot, lat, lon)
            plan = make_plan(replace(self.request, shot=moved, standing=None), progress)
            if plan.terrain:
                near = Triangles(plan.terrain.near.positions, plan.terrain.near.topology.triangles)
                if _tilt(Ground(plan.frame.center, [near]), plan.frame, self.pads) <= search.limit:
                    return replace(plan, warnings=(*warnings, *plan.warnings))
        raise PlanetfallError(
            f"No place was found within {length_text(search.reach)} where the ship leans {search.limit:g}° or less. "
            "Raise the tilt limit, or choose another site."
        )

    def steps(self, landing: Landing, plan: Plan) -> Iterator[Outcome | None]:
        for outcome in super().steps(landing, plan):
            yield outcome and self._arrival(landing, plan, outcome.warnings)

    def _arrival(self, landing: Landing, plan: Plan, warnings: tuple[str, ...]) -> Outcome:
        east, north, up = self.frame.axes @ plan.frame.axes[2]
        distance = self.frame.radius * math.atan2(math.hypot(east, north), up)
        point = _POINTS[round(math.atan2(east, north) / (math.pi / 4.0)) % 8]
        tilt = site_tilt(landing)
        if tilt > plan.shot.check.max_tilt:
            warnings += ("The terrain's modifiers, or ground of your own, tilt the ship past its limit here too.",)
        summary = f"Moved the site {length_text(distance)} {point}, where the ship leans {tilt:.1f}°"
        return Outcome(summary, (*warnings, *_landing_elsewhere(landing)))

    def _search(self) -> Search:
        shot = self.request.shot
        body, settings = shot.body.resolve(), shot.terrain
        data = open_terrain(body, settings.heightmaps, (shot.site.lat, shot.site.lon))

        def ground_with_site(lat: float, lon: float) -> Elevation:
            return Relief(data.stack, body, (lat, lon), settings) if settings.synthetic_detail else data

        level = level_for(body.radius, QUALITIES[settings.quality].pad_cell)
        return Search(self.frame, data, ground_with_site, level, self.pads, shot.check.max_tilt)


def site_tilt(landing: Landing) -> float:
    """Degrees, of a `pads` snap at the site on the ground as it is drawn."""
    frame = inspection.site_frame(landing)
    return _tilt(drawn_ground(landing, frame), frame, inspection.upright_pads(landing))


def already_safe(landing: Landing) -> Outcome | None:
    inspection.site_frame(landing)
    if building.update_shot(landing).replaces_terrain:
        raise PlanetfallError("The terrain is out of date. Press Update Shot first.")
    tilt, limit = site_tilt(landing), landing.shot.check.max_tilt
    summary = f"The site is safe already: the ship leans {tilt:.1f}°, within {limit:g}°"
    return Outcome(summary, _landing_elsewhere(landing)) if tilt <= limit else None


def prepare(landing: Landing) -> SafeBuild:
    build = relocating.move_site(landing, np.zeros(3))
    authored = build.request.authored
    if build.flight and build.request.shot.descent.trajectory and authored.keys is None and authored.curve is None:
        raise PlanetfallError("The flight log says where the ship lands, wherever the site is. Edit or remove the log.")
    frame, pads = inspection.site_frame(landing), inspection.upright_pads(landing)
    return SafeBuild(build.request, build.flight, build.fresh, frame=frame, pads=pads)


def _moved(shot: Shot, lat: float, lon: float) -> tuple[Shot, list[str]]:
    """A tile that the spot is off stays in the shot, with a warning."""
    layers, warnings = [], []
    for layer in shot.terrain.heightmaps:
        heightmap = open_heightmap(layer, shot.body.resolve(), (lat, lon))
        is_left = not (layer.off_site or heightmap.info.is_global or heightmap.spans(lat, lon))
        layers.append(replace(layer, off_site=True) if is_left else layer)
        if is_left:
            warnings.append(
                f"The safe spot lies outside {PurePath(layer.path).name}, where the ground is less well known."
            )
    shot = with_value(shot, "terrain.heightmaps", tuple(layers))
    return replace(shot, site=replace(shot.site, lat=lat, lon=lon)), warnings


def _tilt(ground: Ground, frame: SiteFrame, pads: Floats) -> float:
    """90 where the pads find no rest."""
    gear = Gear(-float(pads[:, 2].min()), pads)
    contact = snap(ground, frame, np.zeros(3), floats([1.0, 0.0, 0.0, 0.0]), gear, "pads")
    return 90.0 if contact.height is None or contact.warnings else contact.tilt


def _landing_elsewhere(landing: Landing) -> tuple[str, ...]:
    away = float(length(inspection.stance(landing).position[:2]))
    if away < _AT_SITE:
        return ()
    return (f"The ship stands {length_text(away)} from the site, on ground that was not judged. Move it to the site.",)
