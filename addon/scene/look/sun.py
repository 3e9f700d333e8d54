"""The Sun's lamp, and what shaders need to know of it.

The lamp's strength stands in for a camera's automatic exposure: it is driven by the Sun's height where the camera is,
so that the ground keeps a middle tone and colour management stays the artist's. Shaders read the Sun from properties of
the rig, which outlives a deleted lamp.
"""

import math
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from ...core.ephemeris import SUN_RADIUS
from ...core.looks import Air, Look
from ...core.settings.light import LightSettings
from ...core.vectors import Z_AXIS, Floats, floats, length, quaternion_between, unit
from ..data import keys
from ..data.drivers import Location, Value, custom, derive, drive
from ..data.formulas import Shader, Term
from ..landing import Landing
from ..site import site_body

_DIRECTION = ("sun_x", "sun_y", "sun_z")
_STRENGTH, _BEARING, _AT_TOUCHDOWN = "sun_strength", "sun_bearing", "_planetfall_sun"
_REFERENCE = math.sin(math.radians(14.0))
_ADAPTATION = 0.88  # 1 would hold the ground's tone exactly, and a dawn would not look like one


@dataclass(frozen=True)
class Sunlight:
    """In one node tree."""

    direction: Term
    white: Term  # radiance of white matte ground that faces the Sun


def sunlight(shader: Shader, rig: bpy.types.Object) -> Sunlight:
    for name in (*_DIRECTION, _STRENGTH, _BEARING):
        rig[name] = rig.get(name, 0.0)
    direction = shader.driven("Sun", *(custom(rig, name) for name in _DIRECTION))
    return Sunlight(direction, shader.driven("Sun Strength", custom(rig, _STRENGTH)) * (1.0 / math.pi))


def bearing(shader: Shader, rig: bpy.types.Object) -> Term:
    """Of the Sun at touchdown: radians anticlockwise from east."""
    return shader.driven("Sun Bearing", custom(rig, _BEARING))


def at_touchdown(landing: Landing) -> Floats | None:
    """The Sun's direction at the site, as last baked."""
    stored = landing.recall(_AT_TOUCHDOWN)
    return floats(stored[:]) if stored else None


def key_sun(landing: Landing, frames: Floats, position: Floats, touchdown: int) -> Any:
    """`position` holds the Sun's site coordinates at each frame, and `touchdown` is a row of it."""
    lamp, rig, toward = landing.find("sun"), landing.rig(), unit(position)
    if lamp is None:
        lamp = landing.add("sun", "Sun", bpy.data.lights.new("Sun", "SUN"), landing.require("site"))
    lamp.data.angle = 2.0 * float(np.arcsin(SUN_RADIUS / length(position[touchdown])))
    keys.write_rotation(lamp, frames, quaternion_between(Z_AXIS, toward))
    rig[_AT_TOUCHDOWN], rig[_BEARING] = toward[touchdown].tolist(), math.atan2(*toward[touchdown, 1::-1])
    rig.update_tag()
    return lamp


def center_variables(landing: Landing) -> dict[str, Location]:
    """The body's centre as a driver's a, b and c."""
    body = site_body(landing)
    assert body is not None
    return {name: Location(body, axis) for axis, name in enumerate("abc")}


def air_density(air: Air, radius: float) -> str:
    """At the world's origin, against the datum's, as an expression over `center_variables`."""
    return f"exp(min(({radius:.9g} - sqrt(a*a + b*b + c*c)) / {air.scale_height}, 0))"


def drive_sun(landing: Landing, lamp: Any, look: Look, radius: float, light: LightSettings) -> None:
    """The active camera is taken to be at the world origin, which it never leaves by more than 250 m."""
    rig, center = landing.rig(), center_variables(landing)
    x, y, z = (derive(rig, n, "v", v=Value(lamp, f"matrix_world[2][{k}]")) for k, n in enumerate(_DIRECTION))
    height = derive(
        rig, "sun_height", "max(-(a*x + b*y + c*z) / sqrt(a*a + b*b + c*c + 1), 0)", x=x, y=y, z=z, **center
    )

    skylight, matte, dusty = 0.09 if look.air else 0.025, 1.0 - look.dustiness, 1.3 * look.dustiness
    tone = f"(h + {skylight}) * ({matte:.4g} + {dusty:.4g} / (h + 0.6))"
    reference = (_REFERENCE + skylight) * (matte + dusty / (_REFERENCE + 0.6))
    level = look.sunlight * 2.0**light.exposure
    strength = derive(rig, _STRENGTH, f"{level:.6g} * pow({reference:.6g} / ({tone}), {_ADAPTATION})", h=height)
    drive(lamp.data, "energy", -1, "v", v=strength)

    lamp.data.driver_remove("color")
    lamp.data.color = (1.0, 1.0, 1.0)
    if air := look.air:
        density = air_density(air, radius)
        for k, depth in enumerate(air.dimming):
            redder = (depth - air.dimming[0]) * min(light.haze, 2.0)
            drive(lamp.data, "color", k, f"exp(-{redder:.4f} * {density} / (h + 0.08))", h=height, **center)
