"""The triangles of a patch, and the welding of patches into one mesh.

Along an edge with a coarser neighbour, each odd vertex collapses into the even one before it, which leaves exactly the
neighbour's vertices. There are 16 such patterns; their index arrays are made once and looked up for every patch.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .cubesphere import CELLS, SIDE
from .vectors import Bools, Ints

_J, _I = np.divmod(np.arange(SIDE * SIDE), SIDE)
_ON_EDGE = np.stack([_I == 0, _I == CELLS, _J == 0, _J == CELLS])  # in the order of `EDGES`
RIM: Ints = np.flatnonzero(_ON_EDGE.any(axis=0))
RIM_I, RIM_J = _I[RIM], _J[RIM]
_INTERIOR = np.flatnonzero(~_ON_EDGE.any(axis=0))


@dataclass(frozen=True)
class Pattern:
    """Indices into a patch's grid, row by row."""

    triangles: Ints
    inner_edges: Ints
    rim_edges: Ints
    triangle_edges: Ints  # into the inner edges followed by the rim edges
    rim_kept: Bools


@dataclass(frozen=True)
class Topology:
    """A welded mesh. Its vertices are the patches' rims, then their interiors."""

    sources: Ints  # of each vertex, as patch * SIDE**2 + its place in the grid
    rim_ids: Ints  # of the leading vertices
    triangles: Ints
    edges: Ints
    triangle_edges: Ints
    triangle_patch: Ints
    patch_starts: Ints  # where each patch's triangles begin, and the last one's end
    patch_rims: Ints  # each patch's rim vertices, in the same order


@cache
def pattern(stitched: int, other_diagonal: bool = False) -> Pattern:
    target = np.arange(SIDE * SIDE)
    for edge, (along, step) in enumerate(((_J, SIDE), (_J, SIDE), (_I, 1), (_I, 1))):
        if stitched >> edge & 1:
            target[_ON_EDGE[edge] & (along % 2 == 1)] -= step
    a = np.flatnonzero((_I < CELLS) & (_J < CELLS))
    # In blocks of 8 x 8 cells that snake through the patch, so that consecutive triangles lie close together.
    row, column = _J[a] // 8, _I[a] // 8
    a = a[np.argsort(4 * row + np.where(row % 2, 3 - column, column), kind="stable")]
    b, c, d = a + 1, a + SIDE + 1, a + SIDE
    if other_diagonal:
        a, b, c, d = b, c, d, a
    triangles = target[np.stack([a, b, c, a, c, d], axis=1).reshape(-1, 3)]
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]

    following = np.roll(triangles, -1, axis=1)
    keys = (np.minimum(triangles, following) * SIDE**2 + np.maximum(triangles, following)).ravel()
    unique, index, uses = np.unique(keys, return_inverse=True, return_counts=True)
    order = np.argsort(uses == 1, kind="stable")
    edges = np.stack(np.divmod(unique[order], SIDE**2), axis=1)
    inner = int(np.sum(uses == 2))
    return Pattern(triangles, edges[:inner], edges[inner:], np.argsort(order)[index].reshape(-1, 3), target[RIM] == RIM)


def weld(members: Ints, stitches: Ints, rim_ids: Ints, rim_sources: Ints, other_diagonal: bool = False) -> Topology:
    """Welds the patches `members`. `rim_ids` (all patches, RIM) names each rim vertex, the same wherever it is shared,
    and `rim_sources` says for each name which patch's copy of it counts."""
    members = members[np.argsort(stitches[members], kind="stable")]
    kinds, starts = np.unique(stitches[members], return_index=True)
    groups = [
        (pattern(int(kind), other_diagonal), slice(start, end))
        for kind, start, end in zip(kinds, starts, [*starts[1:], len(members)], strict=True)
    ]

    rims = rim_ids[members]
    used = np.unique(np.concatenate([rims[rows][:, shape.rim_kept].ravel() for shape, rows in groups]))
    vertex = np.empty((len(members), SIDE * SIDE), dtype=np.int32)
    vertex[:, RIM] = np.searchsorted(used, rims)
    vertex[:, _INTERIOR] = len(used) + np.arange(len(members) * len(_INTERIOR)).reshape(len(members), -1)
    sources = np.concatenate([rim_sources[used], (members[:, None] * SIDE**2 + _INTERIOR).ravel()])

    pairs = np.concatenate([vertex[rows][:, shape.rim_edges].reshape(-1, 2) for shape, rows in groups]).astype(np.int64)
    rim_keys, rim_index = np.unique(pairs.min(axis=1) << 32 | pairs.max(axis=1), return_inverse=True)
    counts = np.concatenate([np.full(rows.stop - rows.start, len(shape.triangles)) for shape, rows in groups])
    total = int(counts.sum())
    triangles, triangle_edges = np.empty((2, total, 3), dtype=np.int32)
    edges = np.empty((len(rim_keys) + (3 * total - len(pairs)) // 2, 2), dtype=np.int32)
    edges[: len(rim_keys)] = np.stack([rim_keys >> 32, rim_keys & 0xFFFFFFFF], axis=1)

    face, edge, rim = 0, len(rim_keys), 0
    for shape, rows in groups:
        n = rows.stop - rows.start
        faces, inner, outer = n * len(shape.triangles), n * len(shape.inner_edges), n * len(shape.rim_edges)
        numbers = np.concatenate(
            [np.arange(edge, edge + inner).reshape(n, -1), rim_index[rim : rim + outer].reshape(n, -1)],
            axis=1,
            dtype=np.int32,
        )
        _look_up(vertex[rows], shape.triangles, triangles[face : face + faces])
        _look_up(vertex[rows], shape.inner_edges, edges[edge : edge + inner])
        _look_up(numbers, shape.triangle_edges, triangle_edges[face : face + faces])
        face, edge, rim = face + faces, edge + inner, rim + outer
    owners, firsts = np.repeat(members.astype(np.int32), counts), np.concatenate([[0], np.cumsum(counts)])
    return Topology(sources, used, triangles, edges, triangle_edges, owners, firsts, vertex[:, RIM])


def _look_up(table: Ints, index: Ints, out: Ints) -> None:
    np.take(table, index.ravel(), axis=1, out=out.reshape(len(table), -1), mode="clip")
