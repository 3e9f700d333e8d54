"""Tiling images, computed from seeded noise. Rows run from the top, values from 0 to 1.

Crumpled foil is made of flat facets that meet in sharp creases. So its height is a sum of thousands of long, low
pyramids, a few large and many small, which gather in patches and tend to lie along their neighbours.
"""

import numpy as np

from .shapes import Floats, unit, vec

TILE = 2.0  # metres


def _creases(size: int, count: int, length: float, random: np.random.RandomState) -> Floats:
    """`count` ridges and valleys that reach about `length` pixels each way."""
    height = np.zeros((size, size))
    grain, crowding = _cloudy(size, (2, 2), random), _cloudy(size, (3, 3), random)
    for row, column in random.randint(size, size=(count, 2)):
        reach = length * random.uniform(0.5, 1.5)
        width = reach * random.uniform(0.1, 0.35)
        angle = 0.9 * grain[row, column] + 0.6 * random.normal()
        steps = np.arange(-int(reach), int(reach) + 1)
        x, y = steps[None, :], steps[:, None]
        along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
        pyramid = np.maximum(0, 1 - np.abs(along) / reach - np.abs(across + 0.2 * np.abs(along) - 0.3 * width) / width)
        steepness = random.normal() * np.exp(0.4 * crowding[row, column])
        height[np.ix_((row + steps) % size, (column + steps) % size)] += pyramid * width * steepness
    return height


def _cloudy(size: int, cycles: tuple[float, float], random: np.random.RandomState) -> Floats:
    """Smooth noise of unit deviation, with most of its power below `cycles` a tile across and down."""
    u, v = np.meshgrid(*(np.fft.fftfreq(size, 1 / size) / count for count in cycles))
    noise = np.fft.ifft2(np.fft.fft2(random.normal(size=(size, size))) / (1 + u**2 + v**2) ** 1.5).real
    return vec((noise - noise.mean()) / noise.std())


def _normal_map(height: Floats, slope: float) -> Floats:
    """Tangent-space normals of `height`, scaled to a root-mean-square `slope` along each axis."""
    du, dv = (np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (1, 0))
    scale = slope / np.std([du, dv])
    return unit(np.stack([-du * scale, dv * scale, np.ones_like(du)], axis=-1)) / 2 + 0.5


def _roughness_map(noise: Floats, spread: float) -> Floats:
    """Green scales a material's roughness and blue its metalness, as glTF packs them."""
    green = np.clip(0.8 + spread * noise, 0, 1)
    return np.stack([np.ones_like(green), green, np.ones_like(green)], axis=-1)


def foil() -> dict[str, Floats]:
    random = np.random.RandomState(1)
    height = sum(_creases(1024, count, length, random) for count, length in ((110, 230), (700, 90), (3000, 32)))
    return {"normal": _normal_map(vec(height), 0.3), "roughness": _roughness_map(_cloudy(256, (8, 8), random), 0.09)}


def sheet_metal() -> dict[str, Floats]:
    """Thin skin that buckles a little between its fasteners, streaked by handling and exhaust."""
    random = np.random.RandomState(2)
    stains = 0.6 * _cloudy(512, (14, 2), random) + 0.7 * _cloudy(512, (4, 4), random)
    return {
        "normal": _normal_map(_cloudy(256, (4, 3), random), 0.045),
        "roughness": _roughness_map(_cloudy(256, (9, 5), random), 0.08),
        "colour": np.repeat(np.clip(0.94 + 0.025 * stains, 0, 1)[..., None], 3, axis=-1),
    }


def heat_tint() -> dict[str, Floats]:
    """The oxide colours of a fired nozzle: straw at the lip, through bronze, violet and blue, to grey at the throat."""
    random = np.random.RandomState(3)
    stops = [0.0, 0.12, 0.3, 0.45, 0.6, 0.8, 1.0]
    colours = vec([(62, 58, 56), (108, 98, 86), (112, 88, 68), (84, 70, 78), (64, 74, 96), (78, 82, 90), (50, 50, 54)])
    along = np.linspace(1, 0, 256)[:, None] + 0.03 * _cloudy(256, (20, 2), random)
    tint = np.stack([np.interp(along, stops, channel) for channel in colours.T / 255], axis=-1)
    return {"colour": tint * (1 + 0.05 * _cloudy(256, (40, 1), random))[..., None]}
