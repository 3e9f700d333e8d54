"""The authored path: the `path` empty, keyed in site coordinates, or an object of the artist's that it follows.

The keys are float32, so the float64 track that they came from is kept beside them, and is used for as long as their
fingerprint shows that nobody has edited them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

import bpy
import numpy as np

from ..core.errors import PlanetfallError
from ..core.flight.route import CRUISE_THROTTLE, Route
from ..core.track import Track
from ..core.vectors import Floats, continuous, floats, length
from . import time_curve
from .data import keys
from .data.matrices import attitude_of, matrix_of, matrix_under, transformed
from .data.meshes import positions_of
from .landing import Landing, is_under

FOLLOW = "follow"  # on the rig: the artist's curve or keyed object
_TRACK, _ROUTE = "_planetfall_track", "_planetfall_route"


def frame_numbers(count: int) -> Floats:
    return np.arange(1.0, count + 1.0)


def store_track(owner: Any, key: str, track: Track) -> None:
    owner.pop(key, None)  # Blender crashes when an array property is given a buffer of another length
    owner[key] = np.column_stack([track.time, track.position, track.attitude, track.throttle, track.landed]).ravel()


def unpack(stored: Any) -> Track:
    rows = np.array(stored, dtype=np.float64).reshape(-1, 10)
    return Track(rows[:, 0], rows[:, 1:4], rows[:, 4:8], rows[:, 8], rows[:, 9] > 0.0)


def write_route(landing: Landing, route: Route) -> None:
    """Hand-set keys are left as they are."""
    edited = has_hand_keys(landing)
    path = landing.ensure("path", "Path", landing.require("site"))
    if edited:
        if len(path[_TRACK]) != 10 * len(route.track.time):
            store_track(path, _TRACK, route.track)
            path[_ROUTE]["touchdown"] = route.touchdown
        return
    path.parent, path.empty_display_type = landing.require("site"), "ARROWS"
    path.matrix_parent_inverse.identity()
    time_curve.write(path, route, len(route.track.time))
    write_poses(path, route)


def write_poses(path: Any, route: Route) -> None:
    frames = frame_numbers(len(route.track.time))
    keys.write(path, "location", frames, route.track.position)
    keys.write_rotation(path, frames, route.track.attitude)
    store_track(path, _TRACK, route.track)
    path[_ROUTE] = {
        "keys": _pose_fingerprint(path),
        "touchdown": route.touchdown,
        "steady": route.steady,
        "events": route.events,
        **({"epoch": route.epoch.isoformat()} if route.epoch else {}),
        **({} if route.offset is None else {"offset": route.offset}),
    }


def stored_route(landing: Landing) -> Route | None:
    """As it was last written."""
    path = landing.find("path")
    if path is None or _TRACK not in path:
        return None
    facts = path[_ROUTE]
    route = Route(unpack(path[_TRACK]), facts["touchdown"], bool(facts["steady"]), events=facts["events"].to_dict())
    epoch = datetime.fromisoformat(facts["epoch"]) if "epoch" in facts else None
    return replace(route, epoch=epoch, offset=facts.get("offset"))


def logged_offset(landing: Landing) -> float | None:
    """The ground contact offset that came with the path's flight log."""
    return next((path.get(_ROUTE, {}).get("offset") for path in landing.all("path")), None)


def is_steady(landing: Landing) -> bool | None:
    """Whether the path's source asks for a steady cockpit view; None if there is no path."""
    return next((bool(path[_ROUTE]["steady"]) for path in landing.all("path") if _ROUTE in path), None)


def followed(landing: Landing) -> Any:
    obj = landing.recall(FOLLOW)
    return obj if obj is not None and landing.scene.objects.get(obj.name) == obj else None


def has_hand_keys(landing: Landing) -> bool:
    path = next(iter(landing.all("path")), None)
    if path is None or _ROUTE not in path or followed(landing):
        return False
    return bool(path.constraints) or path[_ROUTE]["keys"] != _pose_fingerprint(path)


def is_generated(landing: Landing) -> bool:
    return not (followed(landing) or has_hand_keys(landing) or landing.shot.descent.trajectory)


def release(landing: Landing) -> list[str]:
    """Lets go of all that the artist has set by hand. Edited keys are kept as an action, which a warning names."""
    path, has_keys, warnings = landing.find("path"), has_hand_keys(landing), []
    if (has_keys or time_curve.is_edited(path)) and path.animation_data and path.animation_data.action:
        kept = path.animation_data.action.copy()
        kept.name, kept.use_fake_user = "Edited Path", True
        warnings.append(
            f"Your {'keys are' if has_keys else 'timing is'} set aside as the action {kept.name}. To go back, undo, "
            f"or give that action to {path.name} and press Update Shot."
        )
    if has_keys:
        path.constraints.clear()
        del path[_ROUTE], path[_TRACK]
    landing.rig().pop(FOLLOW, None)
    for old in landing.all("path"):
        time_curve.reset(old)
    return warnings


def fingerprint(landing: Landing) -> str:
    """Changes with anything of the artist's that shapes the path."""
    return "".join(object_fingerprint(obj) for obj in (*landing.all("path")[:1], followed(landing)) if obj)


def object_fingerprint(obj: Any) -> str:
    moving = keys.curves(obj, *keys.POSE_PATHS, time_curve.PATH)
    still = () if moving else [row[:] for row in obj.matrix_basis]
    splines = obj.data.splines if obj.type == "CURVE" else ()
    points = [(p.co[:], p.handle_left[:], p.handle_right[:]) for s in splines for p in s.bezier_points]
    points += [p.co[:] for s in splines for p in s.points]
    return f"{keys.fingerprint(moving)}{hash((*still, *points, len(obj.constraints))):x}"


def keyed_route(landing: Landing, count: int) -> Route | None:
    """From the followed object or from edited keys, with its landings still to be found. None if there are neither."""
    if source := followed(landing):
        return None if source.type == "CURVE" else followed_route(landing, source, count)
    if not has_hand_keys(landing):
        return None
    route, before = followed_route(landing, landing.require("path"), count), stored_route(landing)
    if before is None or len(before.track.time) != count:
        return replace(route, steady=True)
    return replace(before, track=replace(route.track, time=before.track.time, throttle=before.track.throttle))


def followed_route(landing: Landing, source: Any, count: int, shift: Floats | float = 0.0) -> Route:
    position, attitude = sample_poses(landing, source, count)
    time = np.arange(count) / frame_rate(landing.scene)
    track = Track(time, position + shift, attitude, np.full(count, CRUISE_THROTTLE), np.zeros(count, bool))
    return Route(track, 0.0, steady=False)


def curve_points(landing: Landing, source: Any, shift: Floats | float = 0.0) -> Floats:
    """Along a curve, in site coordinates, from its higher end to its lower."""
    points = transformed(_points_of(source), _site_matrix(landing, source)) + shift
    center = landing.frame.center if landing.frame else floats([0.0, 0.0, -1e9])
    return points if length(points[0] - center) >= length(points[-1] - center) else points[::-1]


def _points_of(source: Any) -> Floats:
    """Along a curve object, in its own axes."""
    if len(source.data.splines) != 1:
        raise PlanetfallError(
            f"{source.name} has {len(source.data.splines)} splines. Leave it one, for the ship to follow."
        )
    line = source.data.copy()
    line.bevel_depth, line.extrude, line.bevel_object = 0.0, 0.0, None
    line.splines[0].resolution_u, line.splines[0].use_cyclic_u = 256, False
    holder = bpy.data.objects.new("Planetfall Curve", line)
    try:
        points = floats(positions_of(holder.to_mesh()))
    finally:
        bpy.data.curves.remove(line)
    if len(points) < 2 or length(points - points[0]).max() < 1e-3:
        raise PlanetfallError(f"{source.name} has no length. Draw it from the start of the flight to the landing.")
    return points


def sample_poses(landing: Landing, obj: Any, count: int) -> tuple[Floats, Floats]:
    """An object's position and attitude at each frame, in site coordinates."""
    matrices = np.empty((count, 4, 4))
    with _origin_at_site(landing):
        for frame in range(count):
            landing.scene.frame_set(frame + 1)
            matrices[frame] = matrix_of(obj.matrix_world)
    return matrices[:, :3, 3], continuous(attitude_of(matrices))


def frame_rate(scene: bpy.types.Scene) -> float:
    return scene.render.fps / scene.render.fps_base


def _site_matrix(landing: Landing, obj: bpy.types.Object) -> Floats:
    """An object that is not attached to the ground counts as it stands when the origin is at the site."""
    site = landing.find("site")
    return matrix_under(obj, site if is_under(obj, site) else None)


@contextmanager
def _origin_at_site(landing: Landing) -> Iterator[None]:
    frame, site = landing.scene.frame_current, landing.find("site")
    floating = keys.curves(site, "location") if site else []
    try:
        for curve in floating:
            curve.mute = True
        if site and floating:
            site.location = (0.0, 0.0, 0.0)
        yield
    finally:
        for curve in floating:
            curve.mute = False
        landing.scene.frame_set(frame)


def _pose_fingerprint(path: bpy.types.Object) -> str:
    return keys.fingerprint(keys.curves(path, *keys.POSE_PATHS))
