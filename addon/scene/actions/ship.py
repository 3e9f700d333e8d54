"""Importing, measuring and snapping the ship, with all that must follow."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from bpy.types import Object

from ...core.errors import PlanetfallError
from ...core.flight.route import touchdown_offset
from ...core.frames import SiteFrame
from ...core.settings.schema import with_paths, with_value
from ...core.settings.ship import ModelSettings, Nozzle
from ...core.settings.shot import Shot
from ...core.snap.contact import NO_TERRAIN
from ...core.track import Track
from ...core.vectors import X_AXIS, Floats, floats, length, multiply, quaternion_between, rotate
from ...formats.glb import OFFSET_KEY
from ...formats.models import look_over, model_path
from .. import bake, live
from ..blender import file_paths
from ..blender.matrices import matrix_under
from ..blender.typed import has
from ..look.effects import plume
from ..ship import fitting, model, path, snap
from ..store.landing import Flown, Landing
from ..store.outcome import Outcome
from ..store.ship import NO_OFFSET
from ..terrain import meshes
from ..terrain.as_rendered import drawn_ground


def import_lander(landing: Landing, filepath: str, measures_if_needed: bool = False, **given: Any) -> Outcome:
    """`given` are those of the model's settings that the caller has set. One that was tried before has its own back."""
    shot, file = _with_marks(landing), file_paths.locate(filepath) if filepath else None
    tried = [each for each in shot.ships if _is_same(each, file, given.get("collection"))]
    settings = tried[0] if tried else ModelSettings(model=file)
    if _is_same(shot.ship, file, given.get("collection")):
        settings = replace(shot.ship.as_model(), ground_contact_offset=None, measure=False, pads=())
    settings = replace(settings, model=file, **given)
    if measures_if_needed and settings.ground_contact_offset is None and look_over(model_path(settings)).offset is None:
        settings = replace(settings, measure=True)
    name = Path(file).name if file else "the built-in lander"
    return _change_model(landing, shot, settings, partial(model.import_model, landing, settings), f"Imported {name}")


def choose_lander(landing: Landing, title: str) -> Outcome:
    shot = _with_marks(landing)
    settings = with_paths(shot.with_ship(title).ship.as_model(), file_paths.locate)
    return _change_model(landing, shot, settings, partial(model.import_model, landing, settings), settings.title)


def forget_lander(landing: Landing, title: str) -> Outcome:
    shot = landing.shot
    landing.shot = replace(shot, ships=tuple(each for each in shot.ships if each.title != title))
    return Outcome(f"{title} is off the list")


def use_selected(landing: Landing, objects: Sequence[Object]) -> Outcome:
    """The first of `objects` gives the origin."""
    settings = ModelSettings(measure=not any(has(obj, OFFSET_KEY) for obj in objects))
    use = partial(model.use_objects, landing, objects, settings)
    return _change_model(landing, _with_marks(landing), settings, use, "The selection is the lander")


def fit_lander(landing: Landing, **given: Any) -> Outcome:
    shot = landing.shot
    return _described(landing, "Fitted", live.change(landing, replace(shot, ship=replace(shot.ship, **given))).warnings)


def measure_lander(landing: Landing) -> Outcome:
    flying, landed = landing.is_flying, snap.is_landed(landing)
    settings = replace(_with_marks(landing).ship, measure=True, ground_contact_offset=None, pads=())
    warnings = fitting.conform(landing, settings)
    fitting.look_over(landing.ship, settings, measures=True)
    landing.shot = replace(landing.shot, ship=settings)
    warnings += [*landing.ship.doubts, *follow_change(landing, flying, landed)]
    gear = landing.ship.gear
    return Outcome(f"Contact offset {gear.offset:.3f} m, {len(gear.pads)} pads", tuple(dict.fromkeys(warnings)))


def add_nozzle(landing: Landing) -> Outcome:
    """Adds one at the 3D cursor if that is on the ship, and else beside the last."""
    ship, (flying, landed) = landing.ship, (landing.is_flying, snap.is_landed(landing))
    at = np.linalg.solve(matrix_under(ship.obj, None), [*landing.scene.cursor.location[:], 1.0])[:3]
    nozzles = ship.marks("nozzles")
    if not 0.0 < length(at * ship.scale) < 1.1 * ship.size or not any(landing.scene.cursor.location[:]):
        at = floats(plume.nozzles_of(ship)[-1].at) + 0.25 * ship.size * bool(nozzles) * X_AXIS
    if "nozzles" not in ship.model.marks:
        ship.note_marks("nozzles")
    fitting.place(ship, "nozzles", (*nozzles, Nozzle((float(at[0]), float(at[1]), float(at[2])))))
    return Outcome("Move, turn and scale the nozzle, then Update Shot", tuple(follow_change(landing, flying, landed)))


def _with_marks(landing: Landing) -> Shot:
    return replace(landing.shot, ship=fitting.as_settings(landing, landing.shot.ship))


def _is_same(settings: ModelSettings, file: str | None, collection: str | None) -> bool:
    own = settings.model and file_paths.locate(settings.model)
    return own == file and collection in (None, settings.collection)


def _change_model(
    landing: Landing, shot: Shot, settings: ModelSettings, change: Callable[[], list[str]], said: str
) -> Outcome:
    """Runs a `change` of the ship's model, keeps the last one's settings among `ships`, and flies or stands it."""
    old, flying, landed = landing.find("ship"), landing.is_flying, snap.is_landed(landing)
    flying = flying or (old is None and bool(path.stored_route(landing) and landing.frame))
    is_from_file = old is not None and landing.ship.is_imported
    fleet = {each.title: each for each in (*shot.ships, *[shot.ship.as_model()] * is_from_file)}
    warnings = change()
    landing.rig()
    others = tuple(each for each in fleet.values() if each.title != settings.title or landing.ship.chosen_parts)
    landing.shot = replace(landing.shot, ship=shot.ship.with_model(settings), ships=others)
    ship, gear = landing.ship.obj, landing.ship.gear
    if ship != old:
        origin = landing.find("site")
        x, y, z = origin.location[:] if origin else (0.0, 0.0, 0.0)
        ship.location = (x, y, z + gear.offset)
    warnings += follow_change(landing, flying, landed or (ship != old and bool(meshes.parts(landing))))
    return _described(landing, said, warnings)


def _described(landing: Landing, said: str, warnings: Sequence[str]) -> Outcome:
    gear = landing.ship.gear
    offset = round(gear.offset, 6) + 0.0
    return Outcome(f"{said}: contact offset {offset:g} m, {len(gear.pads)} pads", tuple(dict.fromkeys(warnings)))


def snap_ship(landing: Landing, mode: str | None = None) -> Outcome:
    """A ship in flight is snapped where it lands, and one that has been dragged lands where it now is."""
    landing.require("ship")
    before = landing.shot
    landing.shot = with_value(before, "ship.contact", mode or before.ship.contact)
    try:
        return _snap_flight(landing, flown) if (flown := landing.flown) else snap.snap_in_place(landing)
    except PlanetfallError:
        landing.shot = before
        raise


def follow_change(landing: Landing, flying: bool, landed: bool) -> list[str]:
    """Bakes a changed ship's flight again, or reseats its camera and stands it on the ground. Returns warnings."""
    if flying:
        return list(bake.bake(landing).warnings)
    warnings = bake.refit_camera(landing)
    return [*warnings, *(snap.snap_in_place(landing).warnings if landed else [NO_OFFSET] * landing.ship.lacks_offset)]


def _snap_flight(landing: Landing, flown: Flown) -> Outcome:
    scene, here = landing.scene, landing.ship.site_pose()[0]
    keyed = flown.track.position[flown.timeline.sample_at(scene.frame_current)]
    dragged = not scene.frame_subframe and length(here - keyed) > 2e-3 + 1e-6 * length(here)
    contact = landing.record.contact
    target = here if dragged or contact is None else floats(contact.position)
    ground = drawn_ground(landing, flown.frame)
    clearance = float(ground.cast(target[None]).clearance[0])
    if np.isnan(clearance):
        return Outcome(NO_TERRAIN)
    if dragged:
        _move_landing(landing, flown.frame, here - (clearance - landing.ship.gear.offset) * flown.frame.vertical(here))
    return bake.bake(landing, ground=ground, show_landing=True)


def _move_landing(landing: Landing, frame: SiteFrame, position: Floats) -> None:
    """Swings the whole descent about the body's centre so that it ends at `position`. It needs no heightmap."""
    route, built = path.stored_route(landing), landing.record.built
    if not (route and built and path.is_generated(landing)):
        raise PlanetfallError(
            "The ship follows a path of yours, so dragging it does not move its landing. Edit the path."
        )
    end = route.flight.position[np.argmax(route.flight.landed)]
    turn = quaternion_between(frame.vertical(end), frame.vertical(position))
    rise = frame.altitude(position) - frame.altitude(end)

    def swung(track: Track) -> Track:
        moved = rotate(turn, track.position + rise * frame.vertical(track.position) - frame.center) + frame.center
        return replace(track, position=moved, attitude=multiply(turn, track.attitude))

    path.write_poses(landing, route.changed(swung))

    east, north = touchdown_offset(frame, position)
    landing.shot = replace(landing.shot, descent=replace(landing.shot.descent, east=east, north=north))
    landing.remember(built=replace(built, descent=replace(built.descent, east=east, north=north)))
