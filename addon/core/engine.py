"""What the engine does to the picture: how strong its plume is, and the dust that it blows over the ground."""

import math

import numpy as np

from .frames import SiteFrame
from .snap.ground import Ground
from .vectors import X_AXIS, Floats, Ints, cross, floats, length, perpendicular, smoothstep

DUST_FROM = 32.0  # metres: Apollo's crews first saw dust at about this height
DUST_REACH = 42.0  # metres from the landing
# Each layer's height over the landing, and its climb a metre outwards. In vacuum the grains fly straight and low.
DUST_LAYERS = ((0.12, 0.012), (0.3, 0.04), (0.5, 0.085))
_RINGS = np.array([0.0, 2.5, 5.0, 9.0, 14.0, 21.0, 30.0, DUST_REACH])
_SPOKES = 14


def dust_strength(position: Floats, throttle: Floats, landed_at: Floats) -> Floats:
    """0 to 1: it grows as the ship nears a landing with its engine running, and is gone at cut-off."""
    nearness = smoothstep(1.0 - length(position - landed_at) / DUST_FROM)
    return floats(np.sqrt(nearness) * smoothstep(throttle / 0.2))


def dust_sheets(ground: Ground, frame: SiteFrame, foot: Floats) -> tuple[Floats, Ints]:
    """Discs that follow the ground around the point `foot`: vertices relative to it, layer by layer, and triangles."""
    up = frame.vertical(foot)
    east = perpendicular(X_AXIS, up)
    angles = np.arange(_SPOKES) * 2.0 * math.pi / _SPOKES
    spokes = np.cos(angles)[:, None] * east + np.sin(angles)[:, None] * cross(up, east)
    flat = (_RINGS[:, None, None] * spokes).reshape(-1, 3)
    rise = -np.nan_to_num(ground.cast(foot + flat).clearance)
    layers = [flat + (rise + height + climb * length(flat))[:, None] * up for height, climb in DUST_LAYERS]

    a = np.arange((len(_RINGS) - 1) * _SPOKES)
    b = a - a % _SPOKES + (a + 1) % _SPOKES
    disc = np.concatenate([np.stack([a, a + _SPOKES, b + _SPOKES], 1), np.stack([a, b + _SPOKES, b], 1)[_SPOKES:]])
    return np.concatenate(layers), np.concatenate([disc + k * len(flat) for k in range(len(layers))])
