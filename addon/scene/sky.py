"""The Sun and the sky."""

from datetime import datetime
from typing import Any

import bpy
import numpy as np

from ..core.bodies import Body
from ..core.ephemeris import SUN_RADIUS, sun_position
from ..core.frames import SiteFrame
from ..core.vectors import Z_AXIS, Floats, length, quaternion_between, unit
from . import keys
from .landing import OWNED, Landing


def key_sky(
    landing: Landing, body: Body, frame: SiteFrame, epoch: datetime, frames: Floats, seconds: Floats
) -> list[str]:
    """`seconds` count from the epoch. Returns warnings."""
    sun: Any = landing.find("sun")
    if sun is None:
        sun = landing.add("sun", "Sun", bpy.data.lights.new("Sun", "SUN"), landing.require("site"))
        sun.data.energy = 10.0
    toward = frame.to_site(sun_position(body, epoch, seconds))
    sun.data.angle = 2.0 * float(np.arcsin(SUN_RADIUS / length(toward[-1])))
    keys.write_rotation(sun, frames, quaternion_between(Z_AXIS, unit(toward)))
    _ensure_world(landing.scene)
    return []


def _ensure_world(scene: Any) -> None:
    """The artist's own world is set aside with a fake user."""
    if scene.world and scene.world.get(OWNED):
        return
    if scene.world:
        scene.world.use_fake_user = True
    world: Any = bpy.data.worlds.new("Planetfall Sky")
    world[OWNED], world.color, world.use_nodes = True, (0.0, 0.0, 0.0), True
    next(node for node in world.node_tree.nodes if node.type == "BACKGROUND").inputs[0].default_value = (0, 0, 0, 1)
    scene.world = world
