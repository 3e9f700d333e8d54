"""Interpolation on a grid that is held whole, or loaded in pages as samples ask for them.

The smooth surface is Catmull-Rom: C1, and through the samples. It is summed in float32 as differences from the nearest
sample, and only then added to that sample in float64, so it has no stair-steps however high the ground is. A point's
result never depends on the other points of the call, which lets patches share their edges bit for bit.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from .vectors import Floats, Ints, floats

MARGIN = 24  # samples beyond each edge of a grid that can be asked for
PAGE = 128
PAGES_KEPT = 1024  # 70 MB

Window: TypeAlias = Callable[[range, range], Floats]


class Grid:
    """`window(rows, columns)` gives float32 samples, also beyond the edges. Sample (i, j) is at row i, column j."""

    def __init__(self, window: Window, shape: tuple[int, int], paged: bool) -> None:
        self._shape, self._paged = shape, paged
        rows, columns = (PAGE, PAGE) if paged else (shape[0] + 2 * MARGIN, shape[1] + 2 * MARGIN)
        self._stride = columns + 3
        self._across = (shape[1] + 2 * MARGIN) // PAGE + 1

        def load(number: int, across: int = self._across) -> Floats:
            top, left = (PAGE * index - MARGIN - 1 for index in divmod(number, across))
            return window(range(top, top + rows + 3), range(left, left + columns + 3)).ravel()

        self._page = lru_cache(PAGES_KEPT)(load)

    def cubic(self, row: Floats, column: Floats) -> Floats:
        flat, corner, down, across = self._locate(row, column)
        weights = _catmull_rom(across)
        middles, rises = [], []
        for line in range(4):
            taps = [flat[line * self._stride + step :].take(corner, mode="clip") for step in range(4)]
            middles.append(taps[1])
            rises.append(_rise(taps, weights))
        for line in (0, 2, 3):
            middles[line] -= middles[1]
            rises[line] += middles[line]
        return floats(middles[1]) + rises[1] + _rise(rises, _catmull_rom(down))

    def bilinear(self, row: Floats, column: Floats) -> Floats:
        """NaN where the nearest sample is; other NaN neighbours are left out of the mean."""
        flat, corner, down, across = self._locate(row, column)
        total, weight, missing = np.zeros(row.shape), np.zeros(row.shape), np.zeros(row.shape)
        for line, along in ((1, 1.0 - floats(down)), (2, floats(down))):
            for step, share in ((1, along * (1.0 - floats(across))), (2, along * across)):
                tap = flat[line * self._stride + step :].take(corner, mode="clip")
                hole = np.isnan(tap)
                total += np.where(hole, 0.0, share * tap)
                weight += np.where(hole, 0.0, share)
                missing = np.maximum(missing, share * hole)
        nearest = np.maximum(down, 1.0 - floats(down)) * np.maximum(across, 1.0 - floats(across))
        return floats(np.where((missing >= nearest) & (weight < nearest), np.nan, total / np.maximum(weight, 1e-9)))

    def _locate(self, row: Floats, column: Floats) -> tuple[Floats, Ints, Floats, Floats]:
        """Flat samples, the index there of each point's 4 x 4 neighbourhood, and its place in the middle cell."""
        i, down = _split(row, self._shape[0])
        j, across = _split(column, self._shape[1])
        if not self._paged or not row.size:
            return self._page(0), i * self._stride + j, down, across
        page_row, page_column = i // PAGE, j // PAGE
        numbers = page_row * self._across + page_column
        starts = np.flatnonzero(np.diff(numbers, prepend=-1))
        wanted, slots = np.unique(numbers[starts], return_inverse=True)
        slot = np.repeat(slots, np.diff(starts, append=numbers.size))
        flat = np.concatenate([self._page(number) for number in wanted.tolist()])
        return flat, (slot * (PAGE + 3) + i - page_row * PAGE) * self._stride + j - page_column * PAGE, down, across


def _split(position: Floats, size: int) -> tuple[Ints, Floats]:
    shifted = np.clip(position + MARGIN, 0.0, size + 2.0 * MARGIN - 1.0)
    whole = shifted.astype(np.intp)
    shifted -= whole
    return whole, shifted.astype(np.float32)


def _catmull_rom(t: Floats) -> tuple[Floats, Floats, Floats]:
    """Weights of samples -1, 1 and 2, for a point `t` past sample 0."""
    bend = 0.5 * t * (t - 1.0)
    last = bend * t
    first = bend - last
    return first, t + first - 2.0 * last, last


def _rise(taps: list[Floats], weights: tuple[Floats, Floats, Floats]) -> Floats:
    """How far the curve through four `taps` lies above the second. Overwrites the other three."""
    for index, weight in zip((0, 2, 3), weights, strict=True):
        taps[index] -= taps[1]
        taps[index] *= weight
    taps[0] += taps[2]
    taps[0] += taps[3]
    return taps[0]


def shrink(samples: Floats, shape: tuple[int, int]) -> Floats:
    """Area means on a coarser grid over the same extent, leaving out NaN."""
    if samples.shape == shape:
        return samples
    holes = np.isnan(samples)
    if not holes.any():
        return _means(_means(samples, shape[0]).T, shape[1]).T.copy()
    share = shrink((~holes).astype(np.float32), shape)
    share[share < 1e-4] = np.nan
    return shrink(np.where(holes, np.float32(0.0), samples), shape) / share


def _means(samples: Floats, size: int) -> Floats:
    """Area means along the first axis."""
    ratio = len(samples) / size
    if ratio.is_integer():
        step = int(ratio)
        return sum((samples[k::step] for k in range(1, step)), samples[::step]) * np.float32(1.0 / step)
    start = np.arange(size) * ratio
    total: Floats = np.zeros((size, samples.shape[1]), np.float32)
    for k in range(int(ratio) + 2):
        index = start.astype(np.intp) + k
        overlap = np.clip(np.minimum(index + 1.0, start + ratio) - np.maximum(index, start), 0.0, None)
        total += samples[np.minimum(index, len(samples) - 1)] * (overlap / ratio).astype(np.float32)[:, None]
    return total
