"""Finds the drawn triangles above or below a point, along the line from the body's centre, in float64."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .vectors import X_AXIS, Floats, Ints, cross, floats, perpendicular, unit

RUN = 128  # consecutive triangles share a bounding sphere


@dataclass(frozen=True)
class Triangles:
    """A mesh in site coordinates."""

    positions: Floats
    corners: Ints

    @cached_property
    def _spheres(self) -> tuple[Floats, Floats]:
        starts, flat = np.arange(0, self.corners.size, 3 * RUN), self.corners.ravel()
        low, high = np.empty((2, len(starts), 3))
        for axis in range(3):
            values = np.ascontiguousarray(self.positions[:, axis]).take(flat)
            low[:, axis], high[:, axis] = np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)
        return (low + high) / 2.0, np.sum((high - low) ** 2, axis=1) * 0.251 + 1e-6

    def outermost(self, point: Floats, axes: Floats, depth: float) -> tuple[float, Floats] | None:
        """How far along `axes[2]` from `point` the last triangle lies, and its normal. The centre is `depth` back."""
        centers, squared_radii = self._spheres
        seen = (centers - point) @ axes.T
        runs = np.flatnonzero(seen[:, 0] ** 2 + seen[:, 1] ** 2 <= squared_radii)
        index = (runs[:, None] * RUN + np.arange(RUN)).ravel()
        corners = (floats(self.positions[self.corners[index[index < len(self.corners)]]]) - point) @ axes.T
        x, y = corners[..., 0], corners[..., 1]
        weights = x[:, [1, 2, 0]] * y[:, [2, 0, 1]] - x[:, [2, 0, 1]] * y[:, [1, 2, 0]]
        area = weights.sum(axis=1)
        inside = (area != 0.0) & (weights * np.sign(area)[:, None] >= -1e-9 * np.abs(area)[:, None]).all(axis=1)
        rise = np.sum(weights[inside] * corners[inside, :, 2], axis=1) / area[inside]
        if not len(rise) or rise.max() <= -depth:
            return None
        a, b, c = corners[inside][np.argmax(rise)]
        normal = cross(b - a, c - a)
        return float(rise.max()), unit(normal * np.sign(normal[2])) @ axes


@dataclass(frozen=True)
class Hits:
    clearance: Floats  # of each point above the ground; NaN where there is none
    normal: Floats


class Ground:
    """The outermost of `meshes`; where they have nothing, the mesh from `beyond`, which is loaded only then."""

    def __init__(
        self, center: Floats, meshes: Sequence[Triangles], beyond: Callable[[], Sequence[Triangles]] = tuple
    ) -> None:
        self.center = center
        self._meshes = meshes
        self._load_beyond = beyond

    @cached_property
    def _beyond(self) -> Sequence[Triangles]:
        return self._load_beyond()

    def cast(self, points: Floats) -> Hits:
        up = unit(points - self.center)
        east = perpendicular(X_AXIS, up)
        frames = np.stack([east, cross(up, east), up], axis=1)
        hits = Hits(np.full(len(points), np.nan), up.copy())
        for k, (point, axes) in enumerate(zip(points, frames, strict=True)):
            hit = self._outermost(self._meshes, point, axes) or self._outermost(self._beyond, point, axes)
            if hit:
                hits.clearance[k], hits.normal[k] = -hit[0], hit[1]
        return hits

    def _outermost(self, meshes: Sequence[Triangles], point: Floats, axes: Floats) -> tuple[float, Floats] | None:
        depth = float((point - self.center) @ axes[2])
        hits = [hit for mesh in meshes if len(mesh.corners) and (hit := mesh.outermost(point, axes, depth))]
        return max(hits, key=lambda hit: hit[0], default=None)
