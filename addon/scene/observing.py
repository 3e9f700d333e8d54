"""Plays the scene and reads what Blender evaluates, so that whatever an artist has changed by hand is in the result.

Matrices are widened to float64 before anything is subtracted.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..core.cameras import Poses
from ..core.checks.observed import Film, Observed, Orbit, Pilot
from ..core.errors import PlanetfallError
from ..core.progress import Progress, silent
from ..core.vectors import Floats, Ints, camera_attitude, floats, length
from . import baking, cameras, local_up_rig, path
from .data import keys
from .data.matrices import attitude_of, matrix_of, matrix_under
from .landing import OWNED, RADIUS, Landing, is_under


def observe(landing: Landing, progress: Progress = silent, each_frame: Callable[[], None] | None = None) -> Observed:
    """Over the scene's frame range. The scene is left as it was."""
    scene: Any = landing.scene
    ship, site, bodies = landing.require("ship"), landing.find("site"), local_up_rig.bodies(landing)
    cockpit, ecliptic = landing.find("cockpit_camera"), landing.find("ecliptic")
    frames = np.arange(scene.frame_start, scene.frame_end + 1)
    posed = [obj for obj in (ship, cockpit, ecliptic, *bodies) if obj]
    matrices, radii, shots = np.empty((len(frames), len(posed), 4, 4)), np.empty((len(frames), len(bodies))), []
    filming = [scene.camera, *(marker.camera for marker in cameras.cut_markers(scene))]
    with playing(landing, [obj for obj in (site, *posed, *filming) if obj]):
        for k, frame in enumerate(frames.tolist()):
            progress("Playing the shot", k / len(frames))
            scene.frame_set(frame)
            matrices[k], radii[k] = [matrix_under(obj, site) for obj in posed], [body[RADIUS] for body in bodies]
            if scene.camera and scene.camera.type == "CAMERA":
                shots.append(_shot(scene, site, ship))
            if each_frame:
                each_frame()
    if not (sound := np.isfinite(matrices).all(axis=(2, 3)) & matrices[..., :3, 2].any(axis=-1)).all():
        row, column = np.argwhere(~sound)[0]
        raise PlanetfallError(f"{posed[column].name} has no size at frame {frames[row]}. Give it a scale above 0.")

    of = {obj: matrices[:, k] for k, obj in enumerate(posed)}
    orbit = _orbit(landing, of, bodies, radii) if bodies else None
    pilot = None
    if orbit and cockpit and ecliptic:
        pilot = Pilot(_poses(of[cockpit]), orbit, attitude_of(of[ecliptic]), landing.shot.camera)
    film = _film(scene, shots) if len(shots) == len(frames) else None
    return Observed(frames, path.frame_rate(scene), _times(landing, frames), _poses(of[ship]), orbit, pilot, film)


@contextmanager
def playing(landing: Landing, objects: Sequence[Any]) -> Iterator[None]:
    """Blender does not evaluate what is disabled in viewports, and a change of frame drops edits that have no key."""
    scene: Any = landing.scene
    frame, subframe, camera = scene.frame_current, scene.frame_subframe, scene.camera
    hidden = [obj for obj in objects if obj.hide_viewport]
    animated = [obj for obj in scene.objects if obj.animation_data and obj.animation_data.action]
    poses = [(obj, name, getattr(obj, name)[:]) for obj in animated for name in (*keys.POSE_PATHS, "scale")]
    try:
        for obj in hidden:
            obj.hide_viewport = False
        yield
    finally:
        scene.frame_set(frame, subframe=subframe)
        for obj in hidden:
            obj.hide_viewport = True
        for obj, name, value in poses:
            if getattr(obj, name)[:] != value:
                setattr(obj, name, value)
        if scene.camera != camera:
            scene.camera = camera
        landing.refresh()


def _poses(matrices: Floats) -> Poses:
    """The Z axis is kept as it is, since a matrix may be sheared: a camera's is, where it looks straight along `up`."""
    return Poses(matrices[:, :3, 3], camera_attitude(-matrices[:, :3, 2], matrices[:, :3, 1]))


def _times(landing: Landing, frames: Ints) -> Floats:
    """Beyond the baked flight, or with none, time passes as it does in playback."""
    flown = baking.flown(landing)
    time = flown.track.time if flown else np.zeros(1)
    rows = np.clip(frames - 1, 0, len(time) - 1)
    return floats(time[rows] + (frames - 1 - rows) / path.frame_rate(landing.scene))


def _orbit(landing: Landing, of: dict[Any, Floats], bodies: Sequence[Any], radii: Floats) -> Orbit:
    ship, centers = of[landing.require("ship")][:, :3, 3], np.stack([of[body][:, :3, 3] for body in bodies], axis=1)
    if frame := landing.frame:  # the site's own body is known better than float32 can hold it
        unmoved = (centers == frame.center.astype(np.float32)).all(axis=-1) & [bool(b.get(OWNED)) for b in bodies]
        centers[unmoved] = frame.center
    return Orbit(np.argmin(length(ship[:, None] - centers), axis=1), centers, radii, ship)


def _shot(scene: Any, site: Any, ship: Any) -> tuple[str, Floats, list[float]]:
    camera = scene.camera
    corners = floats([corner[:] for corner in camera.data.view_frame(scene=scene)])
    field = np.ptp(corners[:, :2], axis=0) / (2.0 * abs(corners[0, 2]))
    away = float(length(matrix_of(camera.matrix_world)[:3, 3]))
    lens = [camera.data.clip_start, camera.data.clip_end, *field, is_under(camera, ship), away]
    return camera.name, matrix_under(camera, site), lens


def _film(scene: Any, shots: Sequence[tuple[str, Floats, list[float]]]) -> Film:
    names, matrices, lenses = zip(*shots, strict=True)
    table, width = floats(lenses), scene.render.resolution_x * scene.render.resolution_percentage / 100.0
    near, far, field, aboard, away = table[:, 0], table[:, 1], table[:, 2:4], table[:, 4], table[:, 5]
    return Film(names, _poses(floats(matrices)), near, far, field, aboard, away, width, scene.render.engine != "CYCLES")
