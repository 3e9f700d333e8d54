"""The relief that is too fine for the mesh, read from tiles that hold slopes, so that no Bump node is needed.

Relief. A tile holds two octaves, and there is a copy of it at every power of four in size, fixed to the ground. A point
shows the four copies that lie just below its mesh's `cell`. Each of four samplers serves every fourth size, and jumps
to the next while its weight is zero, so nothing shows where the mesh changes level.

Soil. Two more samples give clods and pebbles close to the camera. Their tile is turned to face the Sun at touchdown,
and holds the horizon in that direction, so each pebble casts a shadow of the right length.

Tiles lie on the stereographic map about the site, which keeps craters round all over the body.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import images
from .formulas import Shader, Term

_SAMPLERS = 4
_TEXELS_A_CELL = 4.0  # of the largest copy, as it starts to fade in
_SOIL_TILES = (2.3, 9.7)  # metres
_SOIL_FADE = (3.0, 24.0)  # tiles from the camera
_SIZES = {"cratered": 1024, "windblown": 640, "eroded": 512}  # asking Blender would make it decode the image
_LEVEL = (128.0 / 255.0, 128.0 / 255.0, 0.0)


@dataclass(frozen=True)
class Detail:
    slope: Term  # along the map's x and y, with the tile's horizon in z
    shade: Term  # 0 is average ground


def relief(shader: Shader, name: str, place: Term, cell: Term, seed: int) -> Detail:
    """`place` and `cell` are in the map's metres."""
    image, rng = images.tile(name), np.random.default_rng(seed)
    level = shader.do("LOGARITHM", cell * (1.0 / _TEXELS_A_CELL), 4.0**_SAMPLERS)
    layers = []
    for k in range(_SAMPLERS):
        own, angle = level - k / _SAMPLERS, 0.4 + 1.13 * k + rng.uniform(0.0, 0.3)
        shrink = (4.0**-_SAMPLERS) ** shader.do("FLOOR", own)
        weight = shader.do("PINGPONG", own, 0.5).step(0.0, 0.6 / _SAMPLERS)
        sample = _sample(shader, image, place * shrink, 4.0**k * _SIZES[name], angle, rng.random(2).tolist())
        layers.append((Detail(sample.slope.turned(-angle), sample.shade), weight))
    slope, shade = layers[0][0].slope * layers[0][1], layers[0][0].shade * layers[0][1]
    for layer, weight in layers[1:]:
        slope, shade = layer.slope.scaled(weight, slope), layer.shade.scaled(weight, shade)
    return Detail(slope, shade)


def soil(shader: Shader, place: Term, bearing: Term, distance: Term) -> Detail:
    image, facing = images.tile("soil"), place.turned(bearing * -1.0)
    fine = _sample(shader, image, facing, _SOIL_TILES[0], 0.0, [0.0, 0.0])
    coarse = _sample(shader, image, facing, _SOIL_TILES[1], 0.0, [1.0 / math.e, 1.0 / math.pi])
    near, far = (distance.step(_SOIL_FADE[0] * size, _SOIL_FADE[1] * size, 1.0, 0.0) for size in _SOIL_TILES)
    slope = fine.slope.scaled(near, coarse.slope * far)
    return Detail(slope.turned(bearing), fine.shade.scaled(near, coarse.shade * far))


def _sample(shader: Shader, image: Any, place: Term, size: float, angle: float, offset: list[float]) -> Detail:
    texture = shader.add("TexImage", {0: place}, image=image)
    mapping = texture.node.texture_mapping  # a matrix, and so cheaper than a Mapping node
    mapping.scale, mapping.rotation, mapping.translation = (1.0 / size,) * 3, (0.0, 0.0, angle), (*offset, 0.0)
    return Detail(texture["Color"].scaled((2.0, 2.0, 1.0), [-2.0 * v for v in _LEVEL]), texture["Alpha"] - _LEVEL[0])
