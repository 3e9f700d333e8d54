"""Builds a shot in three steps: read what the scene asks for, plan it (see `plan`), and write the plan into the scene.

Only the last step changes anything, and the part of it that can fail, importing the model, comes first.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from ..core.cameras import Poses
from ..core.progress import Progress, silent
from ..core.settings.heightmap import HeightmapSettings
from ..core.settings.schema import with_paths
from ..core.settings.shot import Shot
from ..formats.glb import read_contact_offset
from . import baking, cameras, lander, local_up_rig, path, rocks, site, snapping, terrain, time_curve
from .data.file_paths import locate
from .landing import OWNED, Landing, is_under
from .look import ground_color, sky, surface
from .outcome import Outcome
from .plan import Plan, Request, ground_key, make_plan
from .routing import Authored

_UNREFINED = "Fine ground is on the old path"
_LAYERS, _REFINED_FOR = "_planetfall_layers", "_planetfall_refined_for"


@dataclass(frozen=True)
class Build:
    """`plan` may run on any thread; `apply` must run on the main one."""

    request: Request
    flight: bool  # whether to key the ship along the path, or only to make the ground for it
    fresh: bool  # whether the settings replace what the artist has done to the path and the cuts
    # A change of the caller's that waits for the plan to succeed. It returns warnings.
    before: Callable[[Landing], list[str]] | None = None

    @property
    def replaces_terrain(self) -> bool:
        """Whether even a sculpted terrain has to go."""
        return self.request.standing is None or self.request.standing.ground_key != ground_key(self.request.shot)

    def rebuilding_terrain(self) -> "Build":
        return replace(self, request=replace(self.request, standing=None))

    def plan(self, progress: Progress = silent) -> Plan:
        return make_plan(self.request, progress)

    def run(self, landing: Landing, progress: Progress = silent) -> Outcome:
        return self.apply(landing, self.plan(progress))

    def apply(self, landing: Landing, plan: Plan) -> Outcome:
        return next(filter(None, self.steps(landing, plan)))

    def steps(self, landing: Landing, plan: Plan) -> Iterator[Outcome | None]:
        """`apply` in short pieces, between which the interface can redraw. The last gives the outcome."""
        shot, was_landed = plan.shot, snapping.is_landed(landing)
        if self.flight and not lander.has_model(landing, shot.ship, self.fresh):
            lander.import_model(landing, shot.ship)
            yield None
        elif self.flight and shot.ship.measure and lander.lacks_offset(landing, shot.ship):
            lander.measure(landing)
        warnings = self.before(landing) if self.before else []
        landing.shot = shot
        site.place_site(landing, plan.body, plan.frame)
        baking.record_build(landing, shot, plan.epoch)
        facts = {layer.path: asdict(info) for layer, info in zip(shot.terrain.heightmaps, plan.layers, strict=True)}
        landing.rig()[_LAYERS] = json.dumps(facts)
        warnings += [*plan.warnings, *_scene_warnings(landing)]
        if shot.ship.model and any(not ship.get(OWNED) for ship in landing.all("ship")):
            warnings.append(
                "One of your objects is marked as the ship, so ship.model is not used. Unmark it to use the model."
            )
        if plan.terrain:
            warnings += yield from terrain.write_terrain(landing, plan.terrain, plan.ground_key)
            rocks.write_rocks(landing, plan)
            yield None
        surface.dress_terrain(landing, plan)
        yield None

        outcome = self._fly(landing, plan) if self.flight else _stand(landing, plan, was_landed)
        landing.rig()[_REFINED_FOR] = path.fingerprint(landing)
        built = f"Built terrain of {len(plan.terrain.patches):,} patches" if plan.terrain else "Terrain kept"
        built += ", with invented detail" if shot.terrain.synthetic_detail else ""
        yield Outcome(". ".join(filter(None, [built, outcome.summary])), (*warnings, *outcome.warnings))

    def _fly(self, landing: Landing, plan: Plan) -> Outcome:
        scene, count = landing.scene, len(plan.route.track.time)
        before = path.stored_route(landing)
        warnings = path.release(landing) if self.fresh else []
        if self.fresh:
            cameras.apply_cuts(landing, plan.shot.camera)
        if self.fresh or before is None or len(before.track.time) != count:
            scene.frame_start, scene.frame_end = 1, count
            scene.frame_current = 1 if self.fresh else min(scene.frame_current, count)
        path.write_route(landing, plan.route)
        baked = baking.bake(landing, plan.route)
        return Outcome(baked.summary, (*warnings, *baked.warnings))


def prepare(landing: Landing, shot: Shot, *, flight: bool, fresh: bool = False) -> Build:
    landing.check_editable()
    local_up_rig.check_riggable(landing)
    shot = with_paths(shot, locate)
    if lander.has_model(landing, shot.ship, fresh):
        modelled = lander.own_offset(landing)
    else:
        modelled = read_contact_offset(lander.model_path(shot.ship)) or 0.0
    offset = modelled if shot.ship.ground_contact_offset is None else shot.ship.ground_contact_offset
    authored = _authored(landing, shot) if flight and not fresh else Authored()
    standing, lacks_colors = terrain.standing_terrain(landing), ground_color.lacks_own_map(shot)
    request = Request(shot, path.frame_rate(landing.scene), offset, authored, standing, lacks_colors)
    return Build(request, flight, fresh)


def new_landing(landing: Landing) -> Build:
    shot = current_shot(landing)
    return prepare(landing, replace(shot, ship=replace(shot.ship, contact="pads")), flight=True, fresh=True)


def update_shot(landing: Landing, shot: Shot | None = None) -> Build:
    """Rebuilds what the scene has, from `shot` or its own settings. A scene with no flight gets none."""
    return prepare(landing, shot or current_shot(landing), flight=baking.has_flight(landing))


def current_shot(landing: Landing) -> Shot:
    """The settings, with the camera and the cuts that the scene has now."""
    shot, scene = landing.shot, landing.scene
    if not baking.is_flying(landing):
        return shot
    cuts = cameras.scene_cuts(scene)
    active = cuts[0].camera if cuts else cameras.camera_name(scene.camera) or shot.camera.active
    cuts = cuts[1:] if len(cuts) > 1 else ()
    return replace(shot, camera=replace(shot.camera, active=active, cuts=cuts))


def staleness(landing: Landing) -> str:
    """What Update Shot would mend, or nothing. Cheap enough for a panel."""
    shot, built = landing.shot, baking.built_shot(landing)
    if built is None:
        return ""
    ground = [(s.body, s.site.lat, s.site.lon, replace(s.terrain, color_map=None)) for s in (shot, built)]
    if ground[0] != ground[1] or len(terrain.parts(landing)) < len(terrain.NAMES):
        return "Terrain is out of date"
    descent = replace(shot.descent, timing_band=built.descent.timing_band)
    unbuilt = replace(shot, camera=built.camera, ship=built.ship, check=built.check, descent=descent) != built
    if shot.descent.timing_band or built.descent.timing_band:  # with neither, thresholds are live and ask for no update
        unbuilt |= shot.timing_band != built.timing_band
    if not baking.is_flying(landing):
        return "Shot is out of date" if unbuilt or baking.has_flight(landing) else ""
    if unbuilt or landing.recall(baking.BAKED_FROM) != baking.bake_inputs(landing):
        return "Shot is out of date"
    return _UNREFINED if landing.recall(_REFINED_FOR) != path.fingerprint(landing) else ""


def spoils_the_picture(stale: str) -> bool:
    """Of what `staleness` said. Terrain that was refined for another path is still right to look at and to stand on."""
    return stale not in ("", _UNREFINED)


def layer_facts(landing: Landing, layer: HeightmapSettings) -> dict[str, Any]:
    """A layer's `HeightmapInfo`, as a table, from when it was last built; empty if it has not been."""
    return dict(json.loads(landing.recall(_LAYERS, "{}")).get(layer.path, {}))


def _authored(landing: Landing, shot: Shot) -> Authored:
    real_time = shot.descent.trajectory and not shot.descent.frames and not path.followed(landing)
    stored = path.stored_route(landing) if real_time else None
    count = len(stored.track.time) if stored else shot.descent.frame_count
    own: list[Any] = []
    for camera in dict.fromkeys(cameras.filming_cameras(landing.scene, count)):
        if camera and camera.type == "CAMERA" and not camera.get(OWNED) and not is_under(camera, landing.find("ship")):
            own.append((Poses(*path.sample_poses(landing, camera, count)), camera.data.lens))
    percent = time_curve.edited_percent(landing.find("path"), count)
    source = path.followed(landing)
    curve = path.curve_points(landing, source) if source and source.type == "CURVE" else None
    return Authored(path.keyed_route(landing, count), curve, percent, tuple(own))


def _stand(landing: Landing, plan: Plan, was_landed: bool) -> Outcome:
    frames, seconds = np.ones(1), np.zeros(1)
    site.key_ecliptic(landing, plan.body, plan.frame, plan.epoch, frames, seconds)
    warnings = tuple(sky.key_sky(landing, plan.body, plan.frame, plan.epoch, frames, seconds))
    baking.refit_camera(landing)
    snapped = snapping.snap_in_place(landing) if was_landed else Outcome("")
    return Outcome(snapped.summary, warnings + snapped.warnings)


def _scene_warnings(landing: Landing) -> list[str]:
    if landing.scene.unit_settings.scale_length == 1.0:
        return []
    return ["Planetfall builds at one unit a metre, so Blender shows its lengths wrongly. Set the Unit Scale to 1."]
