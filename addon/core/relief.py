"""Invented hills and craters, laid over the data below their resolution.

The height added is a sum over octaves that depends on direction, spacing, settings and site alone. Each feature fades
out where it is too small for the spacing, and where it is large enough for the data to have shown it. Around the site
each octave is still for about its own width, which leaves the spot landable and at the data's height, with no one
radius at which the ground changes.

Scattered points take every octave in turn. On patches the same sum is found faster: octaves much larger than a patch
on every fourth vertex, with a cubic between, and small craters only on the vertices that they cover.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from .bodies import Body
from .cubesphere import CELLS, FACES, SIDE, cell_size
from .frames import SiteFrame
from .height_layers import Layer, Stack
from .relief_cells import ease, octave_size
from .relief_craters import LEAST_CELLS, REACH, CraterField, Craters, crater_heights
from .relief_noise import noise_at, noise_on
from .relief_settings import ReliefSettings
from .vectors import Floats, Ints, floats, smoothstep

FINEST = 0.1  # metres: the least spacing
STRIDE = 4  # vertices between the samples of large octaves
WIDEST_HILL, WIDEST_CRATER = 0.6, 2.0  # a noise cell and a diameter that the data would show, in samples

_WINDOWS = np.array([6, 8, 11, 15, 20, 26, SIDE])  # sides of the squares of vertices that craters are stamped on
_SCATTERED = 512  # points at a time
_BATCH = 40_000  # values at a time, so that the arrays stay in the cache


@dataclass(frozen=True)
class _Samples:
    """Points in groups that lie close together. The fields after `directions` are float32 (groups, points)."""

    directions: Floats
    spacing: Floats
    resolution: Floats
    upland: Floats
    from_site: Floats  # metres, squared

    def map(self, change: Callable[[Floats], Floats]) -> "_Samples":
        return _Samples(*(change(values) for values in vars(self).values()))


class Relief:
    """An `Elevation`: the heights of `data` with the invented detail added."""

    def __init__(self, data: Stack, body: Body, site: tuple[float, float], settings: ReliefSettings) -> None:
        self.data, self.settings, self.radius = data, settings, body.radius
        self.landscape, self.site = settings.landscape(body.name), SiteFrame(*site, body.radius)
        self.has_sea = body.name == "earth"
        self.craters = CraterField(self.site, settings.seed, self.landscape, settings.crater_density, self._upland_at)
        coarsest = data.base.resolution if data.base else body.radius / 8.0
        # Large features need a wider margin to come in around a fine tile than its own feather, or they make a cliff.
        margin = min(3.0 * coarsest, body.radius / 2.0)
        self._known = replace(data, layers=tuple(Layer(one.surface, max(one.feather, margin)) for one in data.layers))
        self._coarsest = max([coarsest, *(layer.surface.resolution for layer in data.layers)])
        sizes = octave_size(body.radius, octaves := np.arange(2, 31))
        self._hills = octaves[(sizes < WIDEST_HILL * self._coarsest) & (octaves > 2) & (settings.roughness > 0.0)]
        cratered = settings.crater_density * self.landscape.small_craters > 0.0
        self.octaves = octaves[(sizes / 4.0 < WIDEST_CRATER * self._coarsest) & cratered]

    def resolution(self, directions: Floats) -> Floats:
        """Metres: the size below which detail is invented."""
        return floats(np.minimum(self._known.resolution(directions), self._coarsest))

    def heights(self, directions: Floats, spacing: Floats) -> Floats:
        heights = self.data.heights(directions, spacing)
        samples = self._samples(directions.reshape(-1, 1, 3), np.broadcast_to(spacing, heights.shape), heights)
        added = np.zeros(heights.size)
        for start in range(0, heights.size, _SCATTERED):
            rows = slice(start, start + _SCATTERED)
            part = samples.map(lambda values, rows=rows: values[rows])  # type: ignore[misc]
            added[rows] = self._sum(part, self._hills, self.octaves)[:, 0]
        return self._raised(heights, added)

    def patch_heights(self, patches: Ints, directions: Floats, spacing: Floats) -> Floats:
        heights, level = self.data.heights(directions, spacing), int(patches[0, 0])
        samples = self._samples(directions.reshape(len(patches), -1, 3), spacing, heights)
        picked, cubic = _lattice()
        hills, craters = self._hills, self.octaves
        coarse = self._sum(samples.map(lambda v: v[:, picked]), hills[hills < level], craters[craters < level - 4])
        added = (cubic @ coarse.reshape(len(patches), cubic.shape[1], -1) @ cubic.T).reshape(len(patches), -1)

        fine = self._stamped(patches, samples, craters[craters >= level - 4])
        for octave in self._visible(hills[hills >= level], samples).tolist():
            noise = noise_on(self.settings.seed, octave, patches, directions).reshape(added.shape)
            fine += self._hill_heights(octave, noise, samples)
        return self._raised(heights, added + fine)

    def _raised(self, heights: Floats, added: Floats) -> Floats:
        added = added.reshape(heights.shape)
        if self.has_sea:  # low land is not dug below the sea, nor the sea raised
            room = np.abs(heights) + 1e-9
            added = room * np.tanh(added / room)
        return floats(heights + added)

    def _upland(self, heights: Floats) -> Floats:
        low, high = self.landscape.heights
        return smoothstep((heights - low) / (high - low))

    def _upland_at(self, directions: Floats) -> Floats:
        return self._upland(self.data.heights(directions, np.zeros(len(directions))))

    def _samples(self, directions: Floats, spacing: Floats, heights: Floats) -> _Samples:
        offset = directions - self.site.axes[2]
        from_site = np.einsum("...i,...i->...", offset, offset) * self.radius**2
        fields = np.maximum(spacing, FINEST), self.resolution(directions), self._upland(heights), from_site
        return _Samples(directions, *(values.astype(np.float32).reshape(directions.shape[:2]) for values in fields))

    def _visible(self, hills: Ints, samples: _Samples) -> Ints:
        sizes = octave_size(self.radius, hills)
        return np.compress(
            (1.2 * sizes > samples.spacing.min()) & (sizes < WIDEST_HILL * samples.resolution.max()), hills
        )

    def _hill_heights(self, octave: int, noise: Floats, samples: _Samples) -> Floats:
        size, land = float(octave_size(self.radius, octave)), self.landscape
        large = float(smoothstep(math.log(size / 40.0) / math.log(80.0)))
        plain, upland = (
            2.5 * size * self.settings.roughness * (land.ripples + large * (s - land.ripples)) for s in land.hills
        )
        if fold := land.ridges * large:
            blunt = 0.003 + (0.5 / size * samples.spacing) ** 2
            noise = noise + fold * (
                1.3 * (np.sqrt(0.055 + 1.15 * blunt) - np.sqrt(noise * noise + blunt)) - 0.7 * noise
            )
        height: Floats = noise * (plain + (upland - plain) * samples.upland)
        if size < 1.5 * samples.spacing.max():
            height *= ease(1.5 * size / samples.spacing - 1.25)
        if size > 0.5 * WIDEST_HILL * samples.resolution.min():
            height *= ease(2.0 - 2.0 / WIDEST_HILL * size / samples.resolution)
        if size > 2.0 and samples.from_site.min() < (still := (1.5 * size + 6.0) ** 2):
            height *= 1.0 - np.maximum(1.0 - samples.from_site / still, 0.0) ** 3
        return height

    def _sum(self, samples: _Samples, hills: Ints, craters: Ints) -> Floats:
        total, hills = np.zeros(samples.spacing.shape), self._visible(hills, samples)
        if hills.size:
            noises = noise_at(self.settings.seed, hills, samples.directions.reshape(-1, 3))
            for octave, noise in zip(hills.tolist(), noises, strict=True):
                total += self._hill_heights(octave, noise.reshape(total.shape), samples)
        if craters.size:
            canvas = _Canvas(samples, self.craters)
            group, found = canvas.craters(craters)
            total += canvas.stamp(found, group, np.zeros_like(group), np.arange(total.shape[1]))
        return total

    def _stamped(self, patches: Ints, samples: _Samples, octaves: Ints) -> Floats:
        total = np.zeros(samples.spacing.shape, dtype=np.float32)
        if not octaves.size:
            return total
        canvas = _Canvas(samples, self.craters)
        patch, found = canvas.craters(octaves)
        low, high = _covered(patches[patch], found, self.radius)
        window = np.where((high >= low).all(axis=1), np.searchsorted(_WINDOWS, (high - low).max(axis=1) + 1), -1)
        for kind, side in enumerate(_WINDOWS.tolist()):
            if (rows := np.flatnonzero(window == kind)).size:
                square = (np.arange(side)[:, None] * SIDE + np.arange(side)).ravel()
                total += canvas.stamp(found[rows], patch[rows], np.minimum(low[rows], SIDE - side) @ [1, SIDE], square)
        return total


class _Canvas:
    """Samples in metres from the middle of their group, where float32 is exact enough."""

    def __init__(self, samples: _Samples, field: CraterField) -> None:
        self.samples, self.field, self.radius = samples, field, field.site.radius
        self.middles = samples.directions[:, samples.directions.shape[1] // 2]
        local = ((samples.directions[..., k] - self.middles[:, k, None]) * self.radius for k in range(3))
        self.local = [values.astype(np.float32) for values in local]

    def craters(self, octaves: Ints) -> tuple[Ints, Craters]:
        extent = np.sqrt(sum(values * values for values in self.local).max(axis=1))  # type: ignore[union-attr]
        least = LEAST_CELLS * floats(self.samples.spacing.min(axis=1))
        return self.field.near(self.middles, 1.06 * floats(extent), least, octaves)

    def stamp(self, craters: Craters, group: Ints, first: Ints, steps: Ints) -> Floats:
        """The sum of `craters`, each on the points `first + steps` of its group."""
        samples, depths = self.samples, self.field.depths(craters)
        total = np.zeros(samples.spacing.size)
        centers = ((craters.center - self.middles[group]) * self.radius).T.astype(np.float32)
        first = first + group * samples.spacing.shape[1]
        for start in range(0, len(group), count := max(_BATCH // len(steps), 1)):
            rows = np.arange(start, min(start + count, len(group)))
            points, some = steps[:, None] + first[rows], craters[rows]
            offsets = [values.take(points) - center[rows] for values, center in zip(self.local, centers, strict=True)]
            heights = crater_heights(some, depths[rows], offsets, samples.spacing.take(points))
            if (widths := (4.0 / WIDEST_CRATER * some.radius).astype(np.float32)).max() > samples.resolution.min():
                heights *= ease(2.0 - widths / samples.resolution.take(points))
            total += np.bincount(points.ravel(), heights.ravel(), len(total))
        return total.reshape(samples.spacing.shape)


def _covered(patches: Ints, craters: Craters, radius: float) -> tuple[Ints, Ints]:
    """The first and the last vertex (i, j) of each patch that its crater reaches."""
    local = np.einsum("nij,nj->ni", floats(FACES)[patches[:, 1]], craters.center)
    across, out = local[:, :2], local[:, 2:]
    ratio = REACH * craters.radius[:, None] / radius / np.maximum(np.hypot(across, out), 1e-9)
    spread, angle = np.where(ratio < 1.0, np.arcsin(np.minimum(ratio, 1.0)), 7.0), np.arctan2(across, out) + math.pi / 4
    low, high = ((angle + s) / cell_size(1.0, patches[:, :1]) - CELLS * patches[:, 2:] for s in (-spread, spread))
    return np.maximum(np.ceil(low), 0).astype(np.int64), np.minimum(np.floor(high), CELLS).astype(np.int64)


@cache
def _lattice() -> tuple[Ints, Floats]:
    """Every `STRIDE`th vertex of a patch, and the matrix that fills in a row from its share of them by local cubics."""
    knots = np.arange(0, SIDE, STRIDE)
    matrix = np.zeros((SIDE, len(knots)))
    for vertex in range(SIDE):
        first = min(max(vertex // STRIDE - 1, 0), len(knots) - 4)
        matrix[vertex, first : first + 4] = np.linalg.inv(np.vander(knots[first : first + 4] - vertex))[-1]
    return (knots[:, None] * SIDE + knots).ravel(), matrix
