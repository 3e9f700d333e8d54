"""The three cameras: making them, choosing among them, and keying them."""

from typing import Any

import bpy
import numpy as np

from ..core.cameras import Poses, clip_range, hull_clip, seat_attitude
from ..core.frames import SiteFrame
from ..core.origin import Origin, resample
from ..core.settings.camera import CAMERAS, CameraSettings, Cut
from ..core.track import Track
from ..core.vectors import Floats, continuous, floats, inverse, multiply, rotate
from . import lander, path
from .data import keys
from .data.matrices import matrix_under
from .landing import OWNED, ROLE, Landing, is_under

_LENS = "_planetfall_lens"
_PARKED_ALTITUDE = 0.05  # radii: a camera with no baked flight sees the horizon from this high


def camera_name(obj: Any) -> str | None:
    """Which of the three an object is."""
    name = str(obj.get(ROLE, "")).removesuffix("_camera") if obj else ""
    return name if name in CAMERAS else None


def ensure_camera(landing: Landing, name: str, settings: CameraSettings) -> Any:
    """A lens that the artist has changed on the camera itself stands until the setting changes."""
    camera: Any = landing.find(f"{name}_camera")
    if camera is None:
        title = f"{name.title()} Camera"
        camera = landing.add(f"{name}_camera", title, bpy.data.cameras.new(title))
        camera.data.passepartout_alpha = 0.9
    if camera.get(OWNED) and camera.get(_LENS) != settings.lens_of(name):
        camera.data.lens = camera[_LENS] = settings.lens_of(name)
    return camera


def changed_lens(camera: Any) -> float | None:
    """Its lens, if that is not the one that the settings gave it."""
    return float(camera.data.lens) if camera and abs(camera.data.lens - camera.get(_LENS, 0.0)) > 1e-3 else None


def seat_cockpit(landing: Landing, settings: CameraSettings) -> Any:
    """Puts Planetfall's own cockpit camera at the pilot's eye. The artist's stays where it is."""
    camera, ship = ensure_camera(landing, "cockpit", settings), landing.require("ship")
    if camera.get(OWNED):
        camera.parent, camera.rotation_mode = ship, "QUATERNION"
        camera.location = lander.pilot_eye(landing).tolist()
        camera.rotation_quaternion = seat_attitude(settings).tolist()
        frame = landing.frame or SiteFrame(0.0, 0.0, 1e5)
        near, far = clip_range(floats([0.0, 0.0, _PARKED_ALTITUDE * frame.radius]), frame)
        camera.data.clip_start, camera.data.clip_end = float(near), float(far)
    return camera


def cut_markers(scene: bpy.types.Scene) -> list[Any]:
    """Those that Blender obeys, in order."""
    markers = [m for m in scene.timeline_markers if m.camera and not m.camera.hide_render]
    return sorted(markers, key=lambda marker: marker.frame)


def filming_cameras(scene: bpy.types.Scene, count: int) -> list[Any]:
    """The active camera at each frame. Before the first marker it is that marker's, as in Blender."""
    if not (markers := cut_markers(scene)):
        return [scene.camera] * count
    index = np.searchsorted([marker.frame for marker in markers], np.arange(1, count + 1), side="right") - 1
    cameras = [marker.camera for marker in markers]
    return [cameras[k] for k in np.maximum(index, 0).tolist()]


def scene_cuts(scene: bpy.types.Scene) -> tuple[Cut, ...]:
    return tuple(Cut(max(m.frame, 1), name) for m in cut_markers(scene) if (name := camera_name(m.camera)))


def apply_cuts(landing: Landing, settings: CameraSettings) -> None:
    """Makes the scene's camera, and its markers for the three cameras, what `settings` say."""
    scene = landing.scene
    for marker in [marker for marker in scene.timeline_markers if camera_name(marker.camera)]:
        scene.timeline_markers.remove(marker)
    scene.camera = ensure_camera(landing, settings.active, settings)
    cuts = {1: settings.active} | {cut.frame: cut.camera for cut in settings.cuts} if settings.cuts else {}
    for frame, name in cuts.items():
        scene.timeline_markers.new(name.title(), frame=frame).camera = ensure_camera(landing, name, settings)


def own_camera_poses(landing: Landing, camera: Any, track: Track) -> Poses:
    """Of a camera that Planetfall does not key. One that rides on the ship is taken to be fixed to it."""
    ship = landing.require("ship")
    if not is_under(camera, ship):
        return Poses(*path.sample_poses(landing, camera, len(track.time)))
    seat = matrix_under(camera, ship)[:3, 3] * ship.scale[:]
    return Poses(track.position + rotate(track.attitude, seat), track.attitude)


def key_cockpit(camera: Any, poses: Poses, track: Track, frame: SiteFrame, steady: bool) -> None:
    frames = path.frame_numbers(len(track.time))
    keys.write_rotation(camera, frames, multiply(inverse(track.attitude), poses.attitude))
    _key_clipping(camera, poses, frame, hull_clip(track) if steady else floats(0.0))


def key_chase(camera: Any, poses: Poses, origin: Origin, frame: SiteFrame) -> None:
    keys.write(camera, "location", origin.at + 1.0, origin.world(poses.position))
    keys.write_rotation(camera, origin.at + 1.0, resample(continuous(poses.attitude), origin.at))
    _key_clipping(camera, poses, frame)


def key_ground(camera: Any, poses: Poses, site: bpy.types.Object, frame: SiteFrame) -> None:
    camera.parent, camera.location = site, poses.position[0].tolist()
    keys.write_rotation(camera, path.frame_numbers(len(poses.position)), poses.attitude)
    _key_clipping(camera, poses, frame)


def _key_clipping(camera: Any, poses: Poses, frame: SiteFrame, least_near: Floats | float = 0.0) -> None:
    near, far = clip_range(poses.position, frame)
    frames = path.frame_numbers(len(far))
    keys.write(camera.data, "clip_start", frames, np.maximum(near, least_near))
    keys.write(camera.data, "clip_end", frames, far)
