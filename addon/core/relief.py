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

import numpy as np

from .bodies import Body
from .cubesphere import CELLS, FACES, SIDE, cell_size
from .frames import SiteFrame
from .height_layers import Layer, Stack
from .lattice import STRIDE, filled_in, knot_vertices
from .relief_cells import ease, octave_size
from .relief_craters import LEAST_CELLS, CraterField, Craters, crater_heights, reach_above, sharpness
from .relief_noise import noise_at, noise_on
from .relief_settings import ReliefSettings
from .vectors import Floats, Ints, floats, smoothstep

FINEST = 0.1  # metres: the least spacing
WIDEST_HILL, WIDEST_CRATER = 0.6, 2.0  # a noise cell and a diameter that the data would show, in samples

# For each stride, the sides of the squares of knots that craters are stamped on.
_WINDOWS = {1: (4, 5, 6, 7, 9, 11, 14, 18, 22, 27, SIDE), 2: (6, 9, 13, 17), 4: (5, 9)}
_SCATTERED = 512  # points at a time
_BATCH = 100_000  # values at a time, so that the arrays stay in the cache
_CRATER_ERROR = 0.003  # cells by which a lattice may miss one crater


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

    def at_knots(self, stride: int) -> "_Samples":
        """Of groups that are whole patches."""
        return self if stride == 1 else self.map(lambda values: values[:, knot_vertices(stride)])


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
        heights, level = self.data.patch_heights(patches, directions, spacing), int(patches[0, 0])
        samples = self._samples(directions.reshape(len(patches), -1, 3), spacing, heights)
        hills, craters = self._hills, self.octaves
        coarse = self._sum(samples.at_knots(STRIDE), hills[hills < level], craters[craters < level - 4])
        added = filled_in(coarse, STRIDE).reshape(len(patches), -1)

        fine = self._stamped(patches, samples, craters[craters >= level - 4]).astype(np.float32)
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
            canvas.stamp(total, found, group, np.zeros_like(group), np.arange(total.shape[1]))
        return total

    def _stamped(self, patches: Ints, samples: _Samples, octaves: Ints) -> Floats:
        total = np.zeros(samples.spacing.shape)
        if not octaves.size:
            return total
        patch, found = _Canvas(samples.at_knots(STRIDE), self.craters).craters(octaves)
        cell, depths = float(cell_size(self.radius, patches[0, 0])), self.craters.depths(found)
        reach = reach_above(found, depths, _CRATER_ERROR * cell) / self.radius
        low, high = _covered(patches.take(patch, axis=0), int(patches[0, 0]), found.center, reach)
        widest = np.sqrt(50.0 * _CRATER_ERROR / (cell * sharpness(found, depths)))  # a cubic over a kink
        strides = np.where(widest >= 4.0, 4, np.where(widest >= 2.0, 2, 1))
        for stride, sides in _WINDOWS.items():
            canvas, knots = _Canvas(samples.at_knots(stride), self.craters), CELLS // stride + 1
            own = np.flatnonzero(strides == stride)
            first = -(-low.take(own, axis=1) // stride)
            spans = high.take(own, axis=1) // stride - first + 1
            window = np.where(np.minimum(*spans) > 0, np.searchsorted(sides, np.maximum(*spans)), -1)
            stamped = np.zeros((len(patches), knots * knots))
            for kind, side in enumerate(sides):
                if (rows := np.flatnonzero(window == kind)).size:
                    i, j = np.minimum(first.take(rows, axis=1), knots - side)
                    square = (np.arange(side)[:, None] * knots + np.arange(side)).ravel()
                    canvas.stamp(stamped, found[own[rows]], patch[own[rows]], i + knots * j, square)
            total += filled_in(stamped, stride).reshape(total.shape)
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

    def stamp(self, total: Floats, craters: Craters, group: Ints, first: Ints, steps: Ints) -> None:
        """Adds `craters` to `total`, each on the points `first + steps` of its group."""
        samples, depths = self.samples, self.field.depths(craters)
        centers = ((craters.center - self.middles.take(group, axis=0)) * self.radius).T.astype(np.float32)
        widths, finest = (4.0 / WIDEST_CRATER * craters.radius).astype(np.float32), samples.resolution.min()
        first = first + group * samples.spacing.shape[1]
        for start in range(0, len(group), count := max(_BATCH // len(steps), 1)):
            rows = slice(start, start + count)
            points = steps[:, None] + first[rows]
            offsets = [values.take(points, mode="wrap") for values in self.local]  # the quickest mode
            for values, center in zip(offsets, centers, strict=True):
                values -= center[rows]
            heights = crater_heights(craters[rows], depths[rows], offsets, samples.spacing.take(points, mode="wrap"))
            if widths[rows].max() > finest:
                heights *= ease(2.0 - widths[rows] / samples.resolution.take(points, mode="wrap"))
            np.add.at(total.reshape(-1), points.ravel(), floats(heights).ravel())


def _covered(patches: Ints, level: int, centers: Floats, reach: Floats) -> tuple[Ints, Ints]:
    """The first and the last vertex (i and j, n) of each patch within `reach` radians of its one of `centers`."""
    faces, places = patches[:, 1], patches[:, 2:].T
    local = np.empty((3, len(centers)))
    for face in np.flatnonzero(np.bincount(faces)).tolist():
        np.copyto(local, np.einsum("ij,nj->in", floats(FACES[face]), centers), where=faces == face)
    across, out = local[:2], local[2]
    ratio = reach / np.sqrt(np.maximum(across * across + out * out, 1e-18))
    spread, angle = np.where(ratio < 1.0, np.arcsin(np.minimum(ratio, 1.0)), 7.0), np.arctan2(across, out) + math.pi / 4
    low, high = ((angle + side) / cell_size(1.0, level) - CELLS * places for side in (-spread, spread))
    return np.maximum(np.ceil(low), 0).astype(np.int64), np.minimum(np.floor(high), CELLS).astype(np.int64)
