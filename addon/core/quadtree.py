"""Chooses the patches: first the ground under the pads, then largest on-screen error first, within a budget.

A patch's error is the size of its cells in the view that shows them largest. Each view takes the ground to be the
sphere through the point below it, so choosing needs no heights. Neighbours never differ by more than one level.
"""

import heapq
import math
from dataclasses import dataclass

import numpy as np

from .cubesphere import CELLS, SIDE, Patch, cell_size, center_directions, level_for, patch_at
from .vectors import X_AXIS, Floats, Ints, cross, floats, perpendicular, unit

PAD_REACH = 6.0  # metres around a landing that get the finest cells
UNSEEN = 0.12  # the weight of ground outside every view, which still casts shadows and shows in the viewport
GRAZING = 0.1  # the least foreshortening assumed, since slopes face the camera even at the horizon
REFERENCE_WIDTH = 1920


@dataclass(frozen=True)
class Quality:
    vertices: int
    pad_cell: float  # metres, at most


QUALITIES = {"draft": Quality(600_000, 4.0), "preview": Quality(1_500_000, 0.5), "final": Quality(6_000_000, 0.2)}


@dataclass(frozen=True)
class Views:
    """Camera poses, one a row, in body-fixed axes."""

    position: Floats
    forward: Floats
    clearance: Floats  # metres above the ground
    lens: Floats  # millimetres, on a 36 mm sensor


class Quadtree:
    """The leaves of six balanced quadtrees."""

    def __init__(self, most_patches: int) -> None:
        self.leaves = {Patch(0, face, 0, 0) for face in range(6)}
        self._split: set[Patch] = set()
        self._most = most_patches

    def exists(self, patch: Patch) -> bool:
        return patch in self.leaves or patch in self._split

    def split(self, patch: Patch) -> list[Patch] | None:
        """Splits `patch` and all that must be split with it. The new patches, or None if they exceed the budget."""
        order: dict[Patch, None] = {}
        self._gather(patch, order)
        if len(self.leaves) + 3 * len(order) > self._most:
            return None
        made = [child for parent in order for child in parent.children()]
        self._split.update(order)
        self.leaves.update(made)
        self.leaves.difference_update(order)
        return made

    def _gather(self, patch: Patch, order: dict[Patch, None]) -> None:
        if patch in self._split or patch in order:
            return
        for needed in (patch, *patch.neighbours()):
            if not self.exists(needed):
                self._gather(needed.parent(), order)
        order[patch] = None

    def arrays(self) -> tuple[Ints, Ints]:
        """The leaves, coarsest first, and each one's stitch pattern: a bit for each edge with a coarser neighbour."""
        leaves = sorted(self.leaves)
        # A leaf's neighbour is missing just where its parent's neighbour on that side is not split.
        unsplit = {parent: [n not in self._split for n in parent.neighbours()] for parent in self._split}
        patterns = [0] * len(leaves)
        for index, leaf in enumerate(leaves):
            if leaf.level:
                sides, across, along = unsplit[leaf.parent()], leaf.i % 2, 2 + leaf.j % 2
                patterns[index] = sides[across] << across | sides[along] << along
        return np.array(leaves, dtype=np.int64), np.array(patterns)


def cell_pixels(patches: Ints, radius: float, views: Views, unseen: float = UNSEEN) -> Floats:
    """Each patch's largest cell on a screen of `REFERENCE_WIDTH` pixels, over all views."""
    cell = cell_size(radius, patches[:, 0])[:, None]
    reach = 0.7 * CELLS * cell
    centers = center_directions(patches)
    eye = np.linalg.norm(views.position, axis=1)
    ground = eye - views.clearance
    chord = np.sqrt(np.maximum(2.0 - 2.0 * centers @ unit(views.position).T, 0.0))
    to_center = np.sqrt(views.clearance**2 + eye * ground * chord**2)
    nearest_chord = np.maximum(chord - reach / radius, 0.0)
    nearest = np.sqrt(views.clearance**2 + eye * ground * nearest_chord**2)

    ahead = ground * (centers @ views.forward.T) - np.sum(views.position * views.forward, axis=1)
    off_axis = np.arccos(np.clip(ahead / to_center, -1.0, 1.0)) - np.arcsin(np.minimum(reach / to_center, 1.0))
    in_frame = (off_axis < np.arctan(21.0 / views.lens)) | (to_center < reach)
    peaks = min(3000.0, 0.1 * radius)
    horizon = np.sqrt(2.0 * views.clearance / eye) + math.sqrt(2.0 * peaks / radius)
    weight = np.where(in_frame, 1.0, unseen) * np.where(nearest_chord < horizon, 1.0, unseen)

    foreshortening = np.sqrt(np.maximum(views.clearance / nearest, GRAZING))
    return floats(np.max(cell / nearest * foreshortening * weight * views.lens, axis=1) * REFERENCE_WIDTH / 36.0)


def refine(radius: float, quality: Quality, landings: Floats, views: Views) -> tuple[Quadtree, int]:
    """The tree, and how many of the `landings` (body-fixed directions, most important first) have the finest cells."""
    most = quality.vertices // SIDE**2
    tree, finest = Quadtree(most), level_for(radius, quality.pad_cell)
    served = 0
    for direction in landings:
        if len(tree.leaves) > 0.7 * most or any(tree.split(p) is None for p in _under_pads(direction, radius, finest)):
            break
        served += 1

    heap: list[tuple[float, Patch]] = []
    fresh = sorted(tree.leaves)
    while True:
        if fresh := [patch for patch in fresh if patch.level < finest]:
            for error, patch in zip(cell_pixels(np.array(fresh), radius, views).tolist(), fresh, strict=True):
                heapq.heappush(heap, (-error, patch))
        if not heap:
            return tree, served
        # Children have about half their parent's error, so all within a quarter of the worst go in one batch.
        bar, fresh = 0.75 * heap[0][0], []
        while heap and heap[0][0] <= bar:
            made = tree.split(heapq.heappop(heap)[1])
            if made is None:
                return tree, served
            fresh += made


def _under_pads(direction: Floats, radius: float, finest: int) -> list[Patch]:
    """The parents of the finest patches around a landing."""
    east = perpendicular(X_AXIS, direction)
    steps = np.linspace(-PAD_REACH, PAD_REACH, 5) / radius
    around = [direction + a * east + b * cross(direction, east) for a in steps for b in steps]
    return sorted({patch_at(point, finest - 1) for point in around})
