"""What is bolted to the cabin: thrusters and their plume deflectors, radiators, antennas, lamps and handrails."""

import numpy as np

from .cabin import BACK, MIRRORS, SIDE
from .descent_stage import DECK
from .shapes import (
    UP,
    Assembly,
    Floats,
    Point,
    basis,
    box,
    capsule,
    circle,
    drum,
    grid,
    lathe,
    mix,
    pipe,
    rod,
    unit,
    vec,
)
from .skins import crumpled

THRUSTER = [(0.042, 0.08), (0.042, 0.19), (0.024, 0.22), (0.05, 0.27), (0.07, 0.34), (0.08, 0.42)]


def build() -> Assembly:
    ship = Assembly("fittings")
    for mirror in MIRRORS:
        with ship.placed(mirror):
            for fore_aft in (-1, 1):
                _thruster_quad(ship, fore_aft)
                _plume_deflector(ship, fore_aft)
            _radiator(ship, vec((SIDE + 0.13, 0.1, 1.28)), (1, 0, 0.08), 1.3, 0.72)
            _radiator(ship, vec((0.44, BACK + 0.14, 0.85)), (0, 1, 0), 0.76, 1.2)
            _handrail(ship, (1.08, -0.5, 1.94), (1.08, 0.6, 1.94), (1, 0, 0.75))
            _handrail(ship, (0.93, -1.2, -0.05), (0.93, -1.2, 0.6), (1, -1, 0))
            _lamp(ship, vec((0.42, -1.72, 0.76)), unit((0.1, -1, -0.7)))
    _dish(ship, vec((-1.0, 0.75, 1.9)), vec((-1.45, 0.85, 2.72)), unit((-0.45, -0.6, 0.62)), 0.52)
    _dish(ship, vec((0.45, -1.1, 2.15)), vec((0.45, -1.2, 2.52)), unit((0.2, -1, 0.35)), 0.22)
    _whip(ship, vec((0.75, 0.75, 2.15)), vec((1.05, 1.1, 3.4)))
    _whip(ship, vec((-0.6, -0.9, 2.2)), vec((-0.72, -1.1, 3.1)))
    return ship


def _thruster_quad(ship: Assembly, fore_aft: int) -> None:
    hub = vec((1.85, fore_aft * 1.5, 1.0))
    housing = [(0, -0.1), (0.11, -0.1), (0.16, -0.04), (0.16, 0.12), (0.07, 0.45), (0, 0.45)]
    ship.add("gold foil", crumpled(lathe(hub, (-1, -fore_aft, 0), housing, 10), 0.008, ship.random))
    for axis in (UP, (0, 0, -1), (1, 0, 0), (0, fore_aft, 0)):
        ship.add("aluminium", lathe(hub, axis, THRUSTER[:3], 12))
        ship.add("burnt metal", lathe(hub, axis, THRUSTER[2:], 12))
        ship.add("black paint", lathe(hub, axis, [THRUSTER[-1], (0.055, 0.34), (0, 0.28)], 12))
    for x, y, z in ((1.25, 0.7, 1.5), (1.25, 0.7, 0.5), (0.9, 1.15, 0.7)):
        ship.add("aluminium", rod(hub, (x, fore_aft * y, z), 0.03))
    ship.add("copper", pipe([hub, (1.55, fore_aft * 1.1, 0.88), (1.25, fore_aft * 0.75, 0.88)], 0.014))


def _plume_deflector(ship: Assembly, fore_aft: int) -> None:
    """A chute under the down-firing thruster that turns its exhaust outwards, clear of the tank below."""
    out = unit((1, fore_aft, 0))
    across = np.cross(UP, out)
    top = vec((1.85, fore_aft * 1.5, 0.45))
    t, angle = np.meshgrid(np.linspace(0, 1, 7), np.linspace(-1.0, 1.0, 7), indexing="ij")
    radius = 0.17 + 0.15 * t
    reach = 0.5 * t**2.2 - radius * np.cos(angle)
    sheet = (
        top + reach[..., None] * out + (radius * np.sin(angle))[..., None] * across - t[..., None] * vec((0, 0, 1.0))
    )
    ship.add("scorched panel", grid(sheet))
    ship.add("aluminium", pipe([*sheet[::2, 0], *sheet[-1, 2:-1:2], *sheet[::-2, -1]], 0.012, sides=4))
    for edge in (0, -1):
        anchor = (2.2, fore_aft * 0.8, DECK) if sheet[0, edge, 0] > sheet[0, 3, 0] else (0.8, fore_aft * 2.2, DECK)
        ship.add(
            "aluminium",
            rod(sheet[4, edge], anchor, 0.016, 6),
            rod(sheet[0, edge], (1.1, fore_aft * 0.9, 0.3), 0.016, 6),
        )


def _radiator(ship: Assembly, centre: Floats, facing: Point, width: float, height: float) -> None:
    across, up, out = basis(facing)
    ship.add("titanium", box(centre, (width, height, 0.03), facing))
    count = round(width / 0.11)
    for x in (np.arange(count) + 0.5) / count - 0.5:
        ship.add("white paint", box(centre + across * x * width + out * 0.02, (0.092, height - 0.06, 0.02), facing))
    for edge in (centre - up * height / 2, centre + up * height / 2):
        ends = edge - across * width / 2, edge + across * width / 2
        ship.add("aluminium", pipe([ends[0] - out * 0.2, *ends, ends[1] - out * 0.2], 0.022, 0.05))


def _handrail(ship: Assembly, start: Point, end: Point, facing: Point) -> None:
    lift = unit(facing) * 0.12
    middle = mix(start, end, 0.5)
    ship.add("yellow paint", pipe([start, vec(start) + lift, vec(end) + lift, end], 0.017, 0.06))
    ship.add("yellow paint", rod(middle, middle + lift, 0.013, 6))


def _lamp(ship: Assembly, at: Floats, facing: Floats) -> None:
    ship.add("titanium", lathe(at, facing, [(0, -0.1), (0.05, -0.08), (0.085, 0.04), (0.085, 0.1)], 12))
    ship.add("white paint", lathe(at, facing, [(0.085, 0.08), (0, 0.095)], 12))


def _dish(ship: Assembly, foot: Floats, gimbal: Floats, aim: Floats, radius: float) -> None:
    """A paraboloid with its feed at the focus, on a braced mast."""
    focus = radius * 0.8
    vertex = gimbal + aim * 0.14
    bowl = [(r, r * r / (4 * focus)) for r in np.linspace(0, radius, 6)]
    depth = bowl[-1][1]
    ship.add("white paint", lathe(vertex, aim, [(r, z - 0.02) for r, z in bowl] + bowl[::-1], 28))
    for rim in circle(vertex, aim, 1.0, round(radius * 24)) - vertex:
        ship.add("titanium", pipe([vertex + rim * r + aim * z for r, z in bowl[1::2]], 0.006, sides=3))
    ship.add(
        "titanium",
        lathe(vertex, aim, [(radius, depth - 0.03), (radius + 0.012, depth), (radius - 0.012, depth + 0.005)], 28),
    )
    feed = vertex + aim * focus
    ship.add("titanium", *(rod(rim, feed, 0.009, 5) for rim in circle(vertex + aim * depth, aim, radius * 0.97, 3)))
    ship.add("copper", drum(feed - aim * 0.05, feed + aim * 0.04, radius * 0.09))
    ship.add(
        "titanium", *(rod(gimbal, rib, 0.012, 5) for rib in circle(vertex + aim * depth * 0.5, aim, radius * 0.8, 6))
    )
    ship.add("black paint", capsule(gimbal, radius * 0.22, sides=12), rod(gimbal, vertex, radius * 0.12))
    ship.add("aluminium", rod(foot, gimbal, 0.035), rod(foot + vec((0.3, -0.3, 0.2)) * radius * 2, gimbal, 0.018))


def _whip(ship: Assembly, foot: Floats, tip: Floats) -> None:
    ship.add("white paint", drum(foot, mix(foot, tip, 0.22), 0.032, 8))
    ship.add("aluminium", rod(foot, tip, 0.009, 5), capsule(tip, 0.018, sides=8))
