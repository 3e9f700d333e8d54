"""What the ship is covered with: loose foil blankets, and riveted panels on faceted hulls.

A hull is an intersection of half-spaces, so each facet is exactly flat: it is its own plane, clipped by all the others.
The same clipping cuts a facet into panels and shrinks each to leave a seam.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from .shapes import Assembly, Floats, Point, Surface, band, basis, circle, grid, lathe, normal_of, polygon, unit, vec

Plane = tuple[Point, Point]  # outward normal, a point on it

SEAM = 0.016
PANEL_THICKNESS = 0.014
RIVET_PITCH = 0.19


def folds(points: Floats, wavelength: float, random: np.random.RandomState) -> Floats:
    """Creased noise of about unit size: a sum of triangle waves in random directions."""
    waves = unit(random.normal(size=(7, 3))) * random.uniform(0.5, 1.6, (7, 1)) / wavelength
    return vec((np.abs((points @ waves.T + random.uniform(size=7)) % 1 - 0.5) - 0.25).sum(axis=-1) * 1.6)


def crumpled(surface: Surface, depth: float, random: np.random.RandomState) -> Surface:
    """The surface with its points pushed about, as foil wrapped by hand. Points that coincide stay together."""
    push = np.stack([folds(surface.points, 0.4, random) for _ in range(3)], axis=-1)
    return replace(surface, points=surface.points + depth * push)


def blanket(ship: Assembly, material: str, corners: Sequence[Point] | Floats, cell: float = 0.11) -> None:
    """Foil over a quadrilateral (anticlockwise from outside), tucked in at its edges and billowing between them."""
    a, b, c, d = vec(corners)
    counts = [max(3, round(float(np.linalg.norm(side)) / cell)) + 1 for side in (b - a, d - a)]
    u, v = (axis[..., None] for axis in np.meshgrid(*(np.linspace(0, 1, count) for count in counts)))
    flat = (a * (1 - u) + b * u) * (1 - v) + (d * (1 - u) + c * u) * v
    slack = np.clip(16 * u * (1 - u) * v * (1 - v), 0, 1) ** 0.3
    lift = 0.05 + 0.022 * folds(flat, 0.9, ship.random) + 0.011 * folds(flat, 0.35, ship.random)
    ship.add(material, grid(flat + normal_of(vec(corners)) * slack * lift[..., None]))


def sleeve(ship: Assembly, material: str, start: Point, end: Point, radius: float) -> None:
    """Foil wrapped around a strut."""
    axis = vec(end) - vec(start)
    length = float(np.linalg.norm(axis))
    rings = [(radius * ship.random.uniform(0.94, 1.08), at) for at in np.linspace(0, length, int(length / 0.17) + 2)]
    tube = lathe(start, axis, [(radius * 0.6, -0.02), *rings, (radius * 0.6, length + 0.02)], 12)
    ship.add(material, crumpled(tube, radius * 0.06, ship.random))


def clip(corners: Floats, plane: Plane) -> Floats:
    """The part of a convex polygon behind a plane."""
    height = (corners - vec(plane[1])) @ unit(plane[0])
    kept = []
    for i in range(len(corners)):
        if height[i - 1] * height[i] < 0 and min(abs(height[i - 1]), abs(height[i])) > 1e-6:
            kept.append(corners[i] + (corners[i - 1] - corners[i]) * height[i] / (height[i] - height[i - 1]))
        if height[i] <= 1e-6:
            kept.append(corners[i])
    return vec(kept).reshape(-1, 3)


def facets(planes: Mapping[str, Plane]) -> dict[str, Floats]:
    """The faces of the convex solid behind `planes` and their mirror images in x, whose names end in `mirrored`."""
    flip = vec((-1, 1, 1))
    mirrored = {f"{name} mirrored": (flip * vec(n), flip * vec(at)) for name, (n, at) in planes.items() if n[0]}
    every = {**planes, **mirrored}
    faces = {}
    for name, (normal, point) in every.items():
        face = circle(point, normal, 20.0, 4)
        for other in every.values():
            face = clip(face, other)
        if len(face) >= 3:
            faces[name] = face
    return faces


def inset(corners: Floats, margin: float) -> Floats:
    normal, shrunk = normal_of(corners), corners
    for a, b in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        outward = unit(np.cross(b - a, normal))
        shrunk = clip(shrunk, (outward, a - outward * margin))
    return shrunk


def rounded(corners: Floats, radius: float) -> Floats:
    before, after = (corners + unit(np.roll(corners, step, axis=0) - corners) * radius for step in (1, -1))
    return np.stack([before, (before + after) / 4 + corners / 2, after], axis=1).reshape(-1, 3)


def strips(corners: Floats, direction: Floats, width: float, random: np.random.RandomState) -> list[Floats]:
    """A convex polygon cut across `direction` into pieces of roughly `width`."""
    low, high = np.sort(corners @ direction)[[0, -1]]
    cuts = np.linspace(low, high, max(1, round((high - low) / width)) + 1)
    cuts[1:-1] += random.uniform(-0.2, 0.2, len(cuts) - 2) * width
    return [clip(clip(corners, (-direction, direction * a)), (direction, direction * b)) for a, b in pairwise(cuts)]


def rivets(ship: Assembly, outline: Floats) -> None:
    if len(outline) < 3:
        return
    normal = normal_of(outline)
    for a, b in zip(outline, np.roll(outline, -1, axis=0), strict=True):
        for at in np.linspace(a, b, round(float(np.linalg.norm(b - a)) / RIVET_PITCH), endpoint=False):
            ship.add("titanium", polygon(circle(at + normal * 0.003, normal, 0.012, 4)))


def plate(ship: Assembly, material: str, outline: Floats, thickness: float) -> Floats:
    """A slab standing on `outline`. Returns its top."""
    top = outline + normal_of(outline) * thickness
    ship.add(material, band(outline, top), polygon(top))
    return top


def panelled(ship: Assembly, facet: Floats, materials: Sequence[str], size: float = 0.8) -> None:
    """Riveted panels, each of one of `materials`, over a dark backing that shows in the seams."""
    across, up, _ = basis(normal_of(facet))
    ship.add("black paint", polygon(facet))
    for row in strips(facet, up, size * 1.2, ship.random):
        for piece in strips(row, across, size, ship.random):
            outline = inset(piece, SEAM / 2)
            if len(outline) >= 3:
                material = materials[ship.random.randint(len(materials))]
                rivets(ship, inset(plate(ship, material, outline, PANEL_THICKNESS), 0.04))
