"""The global models that come with Planetfall: grids of latitude and longitude from 180 W, north first."""

import math
from functools import cache
from pathlib import Path

import numpy as np

from ...core.bodies import Body
from ...core.height_layers import Surface
from ...core.height_pyramid import ArraySource, Pyramid
from ...core.map_grids import LatLonGrid

FOLDER = Path(__file__).resolve().parents[3] / "assets" / "bodies"


def builtin_surface(body: Body) -> Surface | None:
    return _surface(body.name, "heights", body.radius) if body.name in ("moon",) else None


@cache
def _surface(name: str, key: str, radius: float) -> Surface:
    with np.load(FOLDER / f"{name}.npz") as arrays:
        source = ArraySource(np.cumsum(arrays[key], axis=1, dtype=np.int16))
    grid, pixel = LatLonGrid.globe(source.shape), math.pi * radius / source.shape[0]
    return Surface(Pyramid(source, grid.topology), grid, radius, (pixel, pixel))
