"""Importing, measuring and snapping the ship, with all that must follow."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ..core.arrays import spans
from ..core.errors import PlanetfallError
from ..core.flight.route import touchdown_offset
from ..core.frames import SiteFrame
from ..core.settings.schema import with_value
from ..core.snap.contact import NO_TERRAIN
from ..core.vectors import Floats, length, multiply, quaternion_between, rotate
from . import baking, lander, path, snapping, terrain
from .data import file_paths
from .drawn import drawn_ground
from .landing import Landing
from .outcome import Outcome


def import_lander(landing: Landing, filepath: str, offset: float | None) -> Outcome:
    model = file_paths.locate(filepath) if filepath else None
    settings = replace(landing.shot.ship, model=model, ground_contact_offset=offset, measure=False)
    old, flying, landed = landing.find("ship"), baking.is_flying(landing), snapping.is_landed(landing)
    flying = flying or (old is None and bool(path.stored_route(landing) and landing.frame))
    lander.import_model(landing, settings)
    landing.rig()
    landing.shot = replace(landing.shot, ship=settings)
    gear = lander.gear(landing, settings)
    if (ship := landing.require("ship")) != old:
        origin = landing.find("site")
        x, y, z = origin.location[:] if origin else (0.0, 0.0, 0.0)
        ship.location = (x, y, z + gear.offset)
    name = Path(model).name if model else "the built-in lander"
    summary = f"Imported {name}: contact offset {gear.offset:g} m, {len(gear.pads)} pads"
    return after_ship_change(landing, summary, flying, landed or (ship != old and bool(terrain.parts(landing))))


def measure_lander(landing: Landing) -> Outcome:
    flying, landed = baking.is_flying(landing), snapping.is_landed(landing)
    lander.measure(landing)
    landing.shot = replace(landing.shot, ship=replace(landing.shot.ship, measure=True, ground_contact_offset=None))
    gear = lander.gear(landing, landing.shot.ship)
    return after_ship_change(landing, f"Contact offset {gear.offset:.3f} m, {len(gear.pads)} pads", flying, landed)


def snap_ship(landing: Landing, mode: str | None = None) -> Outcome:
    """A ship in flight is snapped where it lands, and one that has been dragged lands where it now is."""
    landing.require("ship")
    before = landing.shot
    landing.shot = with_value(before, "ship.contact", mode or before.ship.contact)
    try:
        return _snap_flight(landing, flown) if (flown := baking.flown(landing)) else snapping.snap_in_place(landing)
    except PlanetfallError:
        landing.shot = before
        raise


def after_ship_change(landing: Landing, summary: str, flying: bool, landed: bool) -> Outcome:
    if flying:
        return Outcome(summary, baking.bake(landing).warnings)
    baking.refit_camera(landing)
    if landed:
        return Outcome(summary, snapping.snap_in_place(landing).warnings)
    return Outcome(summary, (lander.NO_OFFSET,) if lander.lacks_offset(landing, landing.shot.ship) else ())


def _snap_flight(landing: Landing, flown: baking.Flown) -> Outcome:
    scene, here = landing.scene, snapping.site_pose(landing)[0]
    sample = min(max(scene.frame_current, 1), len(flown.track.time)) - 1
    dragged = not scene.frame_subframe and length(here - flown.track.position[sample]) > 2e-3 + 1e-6 * length(here)
    landings = [span.start for span in spans(flown.track.landed)]
    target = here if dragged or not landings else flown.track.position[landings[-1]]
    ground = drawn_ground(landing, flown.frame)
    clearance = float(ground.cast(target[None]).clearance[0])
    if np.isnan(clearance):
        return Outcome(NO_TERRAIN)
    if dragged:
        standing = here - (clearance - lander.gear(landing, landing.shot.ship).offset) * flown.frame.vertical(here)
        _move_landing(landing, flown.frame, standing)
    return baking.bake(landing, ground=ground, show_landing=True)


def _move_landing(landing: Landing, frame: SiteFrame, position: Floats) -> None:
    """Swings the whole descent about the body's centre so that it ends at `position`. It needs no heightmap."""
    route, built, epoch = path.stored_route(landing), baking.built_shot(landing), baking.built_epoch(landing)
    if not (route and built and epoch and path.is_generated(landing)):
        raise PlanetfallError(
            "The ship follows a path of yours, so dragging it does not move its landing. Edit the path."
        )
    track, end = route.track, route.track.position[-1]
    turn = quaternion_between(frame.vertical(end), frame.vertical(position))
    rise = frame.altitude(position) - frame.altitude(end)
    moved = rotate(turn, track.position + rise * frame.vertical(track.position) - frame.center) + frame.center
    track = replace(track, position=moved, attitude=multiply(turn, track.attitude))
    path.write_poses(landing.require("path"), replace(route, track=track))

    east, north = touchdown_offset(frame, position)
    landing.shot = replace(landing.shot, descent=replace(landing.shot.descent, east=east, north=north))
    baking.record_build(landing, replace(built, descent=replace(built.descent, east=east, north=north)), epoch)
