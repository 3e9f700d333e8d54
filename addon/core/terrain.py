"""Turns a quadtree and a source of heights into two closed, welded meshes in the site's frame.

Heights are filtered to a spacing that grows smoothly from a patch's own cell size to that of its coarser neighbours,
so the detail fades between levels and does not step. A vertex that patches share is computed by the coarsest of them.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from .cubesphere import CELLS, SIDE, cell_size, center_directions, grid_directions, vertex_keys
from .elevation import Elevation, PatchElevation
from .frames import SiteFrame
from .ground import Ground, Triangles
from .progress import Progress, silent
from .stitching import RIM, RIM_I, RIM_J, Topology, weld
from .vectors import Floats, Ints, angle_between, cross, floats, length, unit

SITE_REACH = 50.0  # metres around the site that the small mesh covers, at least
BLOCK = 30  # patches at a time, so that the arrays stay in the cache

_STEPS = np.linspace(0.0, 1.0, SIDE)
_CORNERS = np.searchsorted(RIM, [0, CELLS, SIDE * CELLS, SIDE * SIDE - 1])
_CORNER_WEIGHTS = np.stack([np.outer(v, u).ravel() for v in (1 - _STEPS, _STEPS) for u in (1 - _STEPS, _STEPS)])


@dataclass(frozen=True)
class TerrainMesh:
    topology: Topology
    positions: Floats  # float32
    spacing: Floats  # metres: the relief that is finer than this is left to the shader

    def rim_normals(self, vertices: Ints) -> Floats:
        """Of some rim vertices, weighted by corner angle as Blender's are. Only their own patches are read."""
        shape = self.topology
        holding = np.isin(shape.patch_rims, vertices).any(axis=1)
        spans = np.stack([shape.patch_starts[:-1], shape.patch_starts[1:]], axis=1)[holding].tolist()
        triangles = np.concatenate([shape.triangles[start:stop] for start, stop in spans])
        triangle, corner = np.nonzero(np.isin(triangles, vertices, kind="table"))
        a, b, c = (triangles[triangle, (corner + k) % 3] for k in range(3))
        first, second = (floats(self.positions[end]) - self.positions[a] for end in (b, c))
        normals = np.zeros((len(shape.rim_ids), 3))
        np.add.at(normals, a, unit(cross(first, second)) * angle_between(first, second)[:, None])
        return unit(normals[vertices])


@dataclass(frozen=True)
class Terrain:
    frame: SiteFrame  # with its origin on the drawn ground
    near: TerrainMesh
    far: TerrainMesh
    patches: Ints
    stitches: Ints


def build_terrain(
    frame: SiteFrame, patches: Ints, stitches: Ints, elevation: Elevation, progress: Progress = silent
) -> Terrain:
    """`patches` run from coarsest to finest. `frame.height` need only be near the ground's."""
    rim_ids, rim_sources = name_rims(patches)
    spacing = _corner_spacing(patches, rim_ids, frame.radius).astype(np.float32) @ _CORNER_WEIGHTS.astype(np.float32)
    positions = np.empty((len(patches), SIDE * SIDE, 3), dtype=np.float32)

    def fill(rows: slice) -> None:
        progress("Building terrain", rows.start / len(patches))
        directions = grid_directions(patches[rows], _STEPS)
        cells = floats(spacing[rows]).reshape(-1, SIDE, SIDE)
        if isinstance(elevation, PatchElevation):
            heights = elevation.patch_heights(patches[rows], directions, cells)
        else:
            heights = elevation.heights(directions, cells)
        points = (directions * (frame.radius + floats(heights))[..., None]).reshape(-1, 3)
        positions[rows] = frame.to_site(points).reshape(-1, SIDE * SIDE, 3)

    away = length(center_directions(patches) - frame.axes[2]) * frame.radius
    is_near = away < min(SITE_REACH, 0.2 * frame.radius) + 0.7 * CELLS * cell_size(frame.radius, patches[:, 0])
    is_near &= patches[:, 0] >= patches[-1, 0] - 4
    is_near[np.argmin(away)] = True
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        welds = [pool.submit(weld, np.flatnonzero(s), stitches, rim_ids, rim_sources) for s in (is_near, ~is_near)]
        try:
            list(pool.map(fill, _blocks(patches)))
        finally:
            pool.shutdown(cancel_futures=True)
    near, far = (
        TerrainMesh(shape, positions.reshape(-1, 3).take(shape.sources, axis=0), spacing.take(shape.sources))
        for shape in (job.result() for job in welds)
    )

    ground = Ground(frame.center, [Triangles(near.positions, near.topology.triangles)])
    rise = -float(np.nan_to_num(ground.cast(np.zeros((1, 3))).clearance[0]))
    for mesh in (near, far):
        mesh.positions[:, 2] -= np.float32(rise)
    return Terrain(replace(frame, height=frame.height + rise), near, far, patches, stitches)


def name_rims(patches: Ints) -> tuple[Ints, Ints]:
    """The `rim_ids` and `rim_sources` that `weld` takes."""
    _, first, ids = np.unique(vertex_keys(patches, RIM_I, RIM_J).ravel(), return_index=True, return_inverse=True)
    return ids.reshape(len(patches), -1), first // len(RIM) * SIDE**2 + RIM[first % len(RIM)]


def _corner_spacing(patches: Ints, rim_ids: Ints, radius: float) -> Floats:
    """(patches, 4): the largest spacing that any patch has at each corner."""
    corners = np.repeat(cell_size(radius, patches[:, 0])[:, None], 4, axis=1)
    # A corner is another patch's corner or the middle of its edge. Edges settle in the first pass, middles in the next.
    shared = np.flatnonzero((RIM_I % (CELLS // 2) == 0) & (RIM_J % (CELLS // 2) == 0))
    for _ in range(2):
        largest = np.zeros(int(rim_ids.max()) + 1)
        np.maximum.at(largest, rim_ids[:, shared], corners @ _CORNER_WEIGHTS[:, RIM[shared]])
        corners = largest[rim_ids[:, _CORNERS]]
    return corners


def _blocks(patches: Ints) -> list[slice]:
    """Runs of patches of one level."""
    starts = np.flatnonzero(np.diff(patches[:, 0], prepend=-1)).tolist()
    ends = [*starts[1:], len(patches)]
    return [
        slice(k, min(k + BLOCK, end)) for start, end in zip(starts, ends, strict=True) for k in range(start, end, BLOCK)
    ]
