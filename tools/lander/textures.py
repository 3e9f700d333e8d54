"""Tiling images, computed from seeded noise. Rows run from the top, values from 0 to 1.

Crumpled foil is made of flat facets that meet in sharp creases. So its height is a sum of noises that are linear on
each triangle of a lattice, folded where they cross zero. Shearing each lattice by whole tiles hides its axes, and
still tiles.
"""

import numpy as np

from .shapes import Floats, unit, vec

TILE = 2.0  # metres


def _coordinates(size: int) -> tuple[Floats, Floats]:
    u, v = np.meshgrid(np.arange(size) / size, np.arange(size) / size)
    return u, v


def _faceted(u: Floats, v: Floats, cells: tuple[int, int], random: np.random.RandomState) -> Floats:
    heights = random.uniform(-1, 1, cells)
    (i, x), (j, y) = np.divmod(u * cells[0], 1), np.divmod(v * cells[1], 1)

    def corner(di: int, dj: int) -> Floats:
        return vec(heights[(i.astype(int) + di) % cells[0], (j.astype(int) + dj) % cells[1]])

    third = np.where(x > y, corner(1, 0), corner(0, 1))
    return vec(corner(0, 0) * (1 - np.maximum(x, y)) + third * np.abs(x - y) + corner(1, 1) * np.minimum(x, y))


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
    u, v = _coordinates(1024)
    u, v = u + 0.03 * _faceted(u, v, (7, 7), random), v + 0.03 * _faceted(u, v, (6, 6), random)
    broad = [(u, v, (9, 3)), (u + v, v, (7, 3)), (u, v - u, (3, 8)), (u - v, v, (13, 4)), (u, v + u, (5, 14))]
    fine = [(u, v, (31, 9)), (u + v, v, (27, 13)), (u, v - u, (11, 29)), (u - v, u, (47, 23))]
    height = np.zeros_like(u)
    for layers, weight in (
        (broad, np.ones_like(u)),
        (fine, np.clip(0.55 + 0.3 * _cloudy(1024, (3, 3), random), 0.1, 1.2)),
    ):
        for a, b, cells in layers:
            height -= weight * np.abs(_faceted(a, b, cells, random)) / max(cells)
    return {"normal": _normal_map(height, 0.24), "roughness": _roughness_map(_cloudy(256, (8, 8), random), 0.09)}


def sheet_metal() -> dict[str, Floats]:
    """Thin skin that buckles a little between its fasteners, streaked by handling and exhaust."""
    random = np.random.RandomState(2)
    stains = 0.6 * _cloudy(512, (14, 2), random) + 0.7 * _cloudy(512, (4, 4), random)
    return {
        "normal": _normal_map(_cloudy(256, (4, 3), random), 0.035),
        "roughness": _roughness_map(_cloudy(256, (9, 5), random), 0.08),
        "colour": np.repeat(np.clip(0.94 + 0.025 * stains, 0, 1)[..., None], 3, axis=-1),
    }


def heat_tint() -> dict[str, Floats]:
    """The oxide colours of a fired nozzle: straw at the lip, through bronze, violet and blue, to grey at the throat."""
    random = np.random.RandomState(3)
    stops = [0.0, 0.12, 0.3, 0.45, 0.6, 0.8, 1.0]
    colours = vec(
        [(84, 78, 74), (140, 124, 102), (136, 102, 74), (102, 80, 96), (76, 90, 122), (98, 102, 112), (60, 60, 64)]
    )
    along = 1 - _coordinates(256)[1] + 0.03 * _cloudy(256, (20, 2), random)
    tint = np.stack([np.interp(along, stops, channel) for channel in colours.T / 255], axis=-1)
    return {"colour": tint * (1 + 0.05 * _cloudy(256, (40, 1), random))[..., None]}
