"""The global models that come with Planetfall: grids of latitude and longitude from 180 W, north first.

Each array is stored as differences along its rows, which compress better.
"""

import math
from functools import cache

import numpy as np

from ...core.bodies import PRESETS, Body
from ...core.heights.layers import Stack, Surface
from ...core.heights.map_grids import LatLonGrid
from ...core.heights.pyramid import ArraySource, Pyramid
from ..files import ASSETS
from .raster import Samples

FOLDER = ASSETS / "bodies"


def load(name: str, key: str, rows: slice = slice(None)) -> Samples:
    with np.load(FOLDER / f"{name}.npz") as arrays:
        steps = arrays[key][rows]
    return np.asarray(np.cumsum(steps, axis=1, dtype=steps.dtype))


def builtin_stack(body: Body) -> Stack:
    base = _surface(body.name, "heights", body.radius) if body.name in PRESETS else None
    return Stack(body.radius, base, has_sea=body.name == "earth")


def areoid() -> Surface:
    """The datum of Mars, above the sphere of its mean radius."""
    return _surface("mars", "areoid", PRESETS["mars"].radius)


@cache
def _surface(name: str, key: str, radius: float) -> Surface:
    source = ArraySource(load(name, key))
    grid, pixel = LatLonGrid.globe(source.shape), math.pi * radius / source.shape[0]
    return Surface(Pyramid(source, grid.topology), grid, radius, (pixel, pixel))
