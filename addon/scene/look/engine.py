"""The plume, its light and the dust: meshes whose strength is keyed, so that each frame stands alone.

They follow the ship by constraint and are not its children, so they never count as part of its hull.
"""

import math
from typing import Any

import bpy
import numpy as np

from ...core.arrays import spans
from ...core.engine import DUST_LAYERS, dust_sheets, dust_strength
from ...core.frames import SiteFrame
from ...core.snap.ground import Ground
from ...core.track import Track
from ...core.vectors import X_AXIS, Floats, Ints, cross, floats, length, perpendicular
from .. import lander, path
from ..data import keys
from ..data.drivers import Value, drive
from ..data.meshes import set_attribute
from ..landing import OWNED, Landing
from .engine_shaders import PUFF_LENGTH, PUFFS, dust_material, plume_material

MOST_DUST_CLOUDS = 8
NOZZLE_RADIUS = 0.185  # of the contact offset, as on the built-in lander
LAMP_WATTS = 900.0  # at full throttle, for a nozzle a metre in radius
_DUST_COLORS = {"mars": (0.17, 0.095, 0.05), "earth": (0.2, 0.16, 0.11)}
_GREY_DUST = (0.105, 0.1, 0.092)


def key_engine(landing: Landing, track: Track, frame: SiteFrame, ground: Ground, offset: float) -> None:
    settings, frames = landing.shot.engine, path.frame_numbers(len(track.time))
    stops = [track.position[span.start] for span in spans(track.landed)]
    if settings.plume:
        height = np.min([np.full(len(frames), 1e3), *(length(track.position - stop) for stop in stops)], axis=0)
        _key_plume(landing, frames, track.throttle, height + offset, offset)
    else:
        landing.remove([obj for role in ("plume", "plume_light") for obj in landing.all(role) if obj.get(OWNED)])
    with landing.replacing("dust"):
        for stop in stops[:MOST_DUST_CLOUDS] if settings.dust else ():
            strength = dust_strength(track.position, track.throttle, stop)
            clearance = ground.cast(stop[None]).clearance[0]
            if strength.any() and not math.isnan(clearance):
                _key_dust(landing, frames, strength, frame, ground, stop - clearance * frame.vertical(stop))


def _key_plume(landing: Landing, frames: Floats, throttle: Floats, height: Floats, offset: float) -> None:
    """`height` is that of the centre of mass above the ground."""
    nozzle = lander.nozzle(landing, offset)
    radius = NOZZLE_RADIUS * max(offset, 1.0)
    flicker = 1.0 + 0.07 * np.sin(frames * 2.4) * np.sin(frames * 0.93)
    plume = landing.find("plume") or _see_through(landing, "plume", "Plume", *_plume_hull(), plume_material())
    lamp = landing.find("plume_light") or landing.add(
        "plume_light", "Plume Light", bpy.data.lights.new("Plume", "SPOT")
    )
    lamp.data.color, lamp.data.spot_size, lamp.data.spot_blend = (1.0, 0.78, 0.62), math.radians(150.0), 1.0
    lamp.data.shadow_soft_size, lamp.hide_select, lamp.visible_camera = 0.3 * radius, True, False
    lamp.scale = (1e-3, 1e-3, 1e-3)  # which leaves its light as it is, and shrinks the cone that the viewport draws
    for obj in (plume, lamp):
        obj.location = nozzle.tolist()
        ride = obj.constraints[0] if obj.constraints else obj.constraints.new("COPY_TRANSFORMS")
        ride.target, ride.mix_mode = landing.require("ship"), "BEFORE_FULL"
    room = np.minimum((height + nozzle[2]) / radius, 100.0)
    _key_state(plume, frames, np.sqrt(throttle) * flicker, room, size=radius)
    keys.write(lamp.data, "energy", frames, LAMP_WATTS * radius**2 * throttle * flicker)


def _key_dust(
    landing: Landing, frames: Floats, strength: Floats, frame: SiteFrame, ground: Ground, foot: Floats
) -> None:
    vertices, triangles = dust_sheets(ground, frame, foot)
    dust = _see_through(landing, "dust", "Dust", vertices, triangles, dust_material())
    dust.parent, dust.location = landing.require("site"), foot.tolist()
    up = frame.vertical(foot)
    east = perpendicular(X_AXIS, up)
    layer = np.repeat(np.arange(len(DUST_LAYERS)) * 7.3, len(vertices) // len(DUST_LAYERS))
    place = np.column_stack([vertices @ east, vertices @ cross(up, east), layer])
    color = _DUST_COLORS.get(landing.shot.body.resolve().name, _GREY_DUST)
    for name, values in (("place", place), ("tint", color)):
        set_attribute(dust.data, name, "FLOAT_VECTOR", "POINT", np.broadcast_to(values, vertices.shape))
    clock = np.maximum(frames - frames[np.argmax(strength > 0.0)], 0.0) / path.frame_rate(landing.scene)
    _key_state(dust, frames, strength, clock)
    sun = landing.require("sun")
    light = {"watts": Value(sun, "data.energy"), "rise": Value(sun, "matrix_world[2][2]")}
    drive(dust, "color", 2, "watts / pi * smoothstep(-0.02, 0.03, rise)", **light)


def _key_state(obj: Any, frames: Floats, strength: Floats, more: Floats, size: float = 1.0) -> None:
    """As red and green. With no strength it has no size, so that it costs nothing."""
    keys.write(obj, "color", frames, np.column_stack([strength, more * (strength > 0.0)]))
    keys.write(obj, "scale", frames, np.repeat((strength > 0.0)[:, None] * size, 3, axis=1), keys.CONSTANT)


def _see_through(landing: Landing, role: str, name: str, vertices: Floats, faces: Ints, material: Any) -> Any:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(vertices.tolist(), [], faces.tolist(), shade_flat=False)
    mesh.materials.append(material)
    obj = landing.add(role, name, mesh)
    obj.visible_shadow = obj.visible_diffuse = obj.visible_glossy = obj.display.show_shadows = False
    obj.hide_select = True
    if hasattr(obj, "cycles"):
        obj.cycles.use_motion_blur = role == "plume"
    return obj


def _plume_hull() -> tuple[Floats, Ints]:
    """A closed, convex surface of revolution that holds all the puffs' light, in nozzle radii."""
    (top, narrow, _), (bottom, wide, _) = PUFFS[0], PUFFS[-1]
    arcs = [(top, narrow, np.linspace(0.0, 0.4, 5)), (bottom, wide, np.linspace(0.4, 1.0, 7))]
    radii = np.concatenate([2.7 * width * np.sin(math.pi * arc) for _, width, arc in arcs])
    heights = np.concatenate([2.7 * PUFF_LENGTH * width * np.cos(math.pi * arc) - at for at, width, arc in arcs])
    around = np.arange(16) * math.pi / 8.0
    rings = np.broadcast_arrays(radii[:, None] * np.cos(around), radii[:, None] * np.sin(around), heights[:, None])
    a = np.arange((len(radii) - 1) * 16)
    b = a - a % 16 + (a + 1) % 16
    return floats(np.stack(rings, axis=-1).reshape(-1, 3)), np.stack([a, a + 16, b + 16, b], axis=1)
