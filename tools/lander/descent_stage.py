"""The descent stage: a cross of four foil-covered bays, a tank in each of its corners, and the engine beneath.

One bay is built facing the front and one corner at the front right, and both are turned into the four places.
"""

from dataclasses import replace

import numpy as np

from .shapes import UP, Assembly, box, capsule, drum, lathe, pipe, quarter_turn, rod, unit, vec
from .skins import blanket, crumpled, inset, plate, rivets

DECK, FLOOR = -0.8, -2.6
REACH, HALF_WIDTH = 2.25, 0.8
NOZZLE = (0.0, 0.0, -3.88)

TANK = vec((1.53, -1.53, -1.72))
TANK_RADIUS, TANK_BARREL = 0.66, 0.9
OUTWARD = unit((1, -1, 0))
SIDEWAYS = unit((1, 1, 0))


def build() -> Assembly:
    ship = Assembly("descent_stage")
    for quarter in range(4):
        with ship.placed(quarter_turn(quarter)):
            _bay(ship, quarter)
            _tank(ship, "silver foil" if quarter % 2 else "white insulation")
            _plumbing(ship)
    w = HALF_WIDTH
    blanket(ship, "black foil", [(-w, -w, DECK), (w, -w, DECK), (w, w, DECK), (-w, w, DECK)], 0.4)
    _engine(ship)
    _payload(ship)
    return ship


def _bay(ship: Assembly, quarter: int) -> None:
    w, r = HALF_WIDTH, REACH
    hem = (-1.3, -2.1, -1.4, -2.1)[quarter]
    upper, lower = ("gold foil", "black foil") if quarter % 2 else ("amber foil", "gold foil")
    blanket(ship, upper, [(-w, -r, hem), (w, -r, hem), (w, -r, DECK), (-w, -r, DECK)])
    blanket(ship, lower, [(-w, -r, FLOOR), (w, -r, FLOOR), (w, -r, hem), (-w, -r, hem)])
    blanket(ship, "gold foil", [(w, -r, FLOOR), (w, -w, FLOOR), (w, -w, DECK), (w, -r, DECK)], 0.15)
    blanket(ship, "gold foil", [(-w, -w, FLOOR), (-w, -r, FLOOR), (-w, -r, DECK), (-w, -w, DECK)], 0.15)
    blanket(ship, "amber foil", [(-w, -r, DECK), (w, -r, DECK), (w, -w, DECK), (-w, -w, DECK)], 0.18)
    blanket(ship, "amber foil", [(-w, -w, FLOOR), (w, -w, FLOOR), (w, -r, FLOOR), (-w, -r, FLOOR)], 0.25)
    for x in (-w, w):
        ship.add("amber foil", crumpled(rod((x, -r, FLOOR), (x, -r, DECK), 0.04), 0.004, ship.random))
    for z in (DECK, FLOOR):
        ship.add("aluminium", pipe([(-w, -w, z), (-w, -r, z), (w, -r, z), (w, -w, z)], 0.028, 0.04))


def _tank(ship: Assembly, material: str) -> None:
    ship.add(material, crumpled(capsule(TANK, TANK_RADIUS, TANK_BARREL, 32), 0.007, ship.random))
    r = TANK_RADIUS + 0.018
    for z, anchor in ((-0.4, FLOOR), (0.4, DECK)):
        level = TANK + vec((0, 0, z))
        ship.add("black paint", lathe(level, UP, [(r - 0.03, -0.04), (r, -0.04), (r, 0.04), (r - 0.03, 0.04)], 32))
        lug = level + OUTWARD * (r + 0.02)
        ship.add("titanium", box(lug, (0.16, 0.1, 0.05), OUTWARD))
        for side, corner in ((-1, (HALF_WIDTH, -REACH, anchor)), (1, (REACH, -HALF_WIDTH, anchor))):
            foot = level + unit(OUTWARD + side * 0.75 * SIDEWAYS) * (r + 0.02)
            ship.add("aluminium", rod(foot, corner, 0.024), capsule(foot, 0.045, sides=8))
    for sign in (-1, 1):
        pole = TANK + vec((0, 0, sign * (TANK_RADIUS + TANK_BARREL / 2)))
        cap = [(0.24, -0.06), (0.24, 0.0), (0.1, 0.03), (0.07, 0.1), (0, 0.1)]
        ship.add("titanium", lathe(pole, (0, 0, sign), cap))


def _plumbing(ship: Assembly) -> None:
    """The feed line to the engine, and the pressure and fill lines that run down the outside of the tank."""
    bottom = TANK - vec((0, 0, TANK_RADIUS + TANK_BARREL / 2))
    feed = [bottom, bottom - vec((0, 0, 0.26)), vec((0.75, -0.75, -3.0)), vec((0.5, -0.5, -2.65))]
    ship.add("aluminium", pipe(feed, 0.055, 0.16, 10))
    ship.add("titanium", drum((1.2, -1.2, -3.052), (1.05, -1.05, -3.035), 0.085))
    for offset, material in ((0.2, "aluminium"), (0.28, "copper")):
        out = unit(OUTWARD + SIDEWAYS * offset * 1.5)
        route = [(0.05, 1.17), (0.42, 1.08), (0.73, 0.6), (0.73, -0.6), (0.42, -1.08), (0.05, -1.17)]
        ship.add(material, pipe([TANK + out * r + vec((0, 0, z)) for r, z in route], 0.016, 0.2))
    out = unit(OUTWARD + SIDEWAYS * 0.36)
    ship.add("titanium", drum(TANK + out * 0.72, TANK + out * 0.72 + vec((0, 0, 0.2)), 0.065))


def _engine(ship: Assembly) -> None:
    """The bell is Rao's approximation: a parabola that leaves the throat at 40 degrees and the exit at 7."""
    throat, knee, lip = vec((0.2, 1.5)), vec((0.74, 0.85)), vec((0.84, 0.0))
    t = np.linspace(0, 1, 15)[:, None]
    contour = (1 - t) ** 2 * lip + 2 * t * (1 - t) * knee + t**2 * throat
    bell = lathe(NOZZLE, UP, contour, 48)
    ship.add("engine bell", replace(bell, uv=bell.uv / bell.uv.max(axis=0)))
    ship.add("titanium", lathe(NOZZLE, UP, [(0, 1.5), *((r - 0.02, z) for r, z in contour[::-2]), (0.84, 0)], 48))
    for r, z in contour[[0, 4, 8]]:
        ship.add(
            "titanium",
            lathe(NOZZLE, UP, [(r - 0.01, z), (r + 0.016, z), (r + 0.008, z + 0.03), (r - 0.03, z + 0.03)], 48),
        )
    shield = [(0.38, -0.09), (0.6, -0.14), (0.85, -0.15), (1.05, -0.11), (1.2, 0.02)]
    ship.add("black foil", crumpled(lathe((0, 0, FLOOR), UP, shield, 24), 0.012, ship.random))


def _payload(ship: Assembly) -> None:
    """What breaks the symmetry: a placard, an instrument box, helium bottles and the landing radar."""
    placard = vec([(0.3, -2.33, -2.2), (0.68, -2.33, -2.2), (0.68, -2.33, -1.9), (0.3, -2.33, -1.9)])
    rivets(ship, inset(plate(ship, "grey panel", placard, 0.01), 0.03))
    with ship.placed(quarter_turn(1)):
        ship.add("white panel", box((0, -2.36, -1.75), (0.62, 0.5, 0.22), (0, -1, 0)))
        ship.add("black paint", *(box((0, -2.47, z), (0.5, 0.035, 0.02), (0, -1, 0)) for z in (-1.62, -1.7, -1.78)))
    with ship.placed(quarter_turn(2)):
        for x in (-0.42, 0.42):
            ship.add("black paint", capsule((x, -2.45, -1.85), 0.19, 0.45))
            ship.add("aluminium", *(drum((x, -2.45, z), (x, -2.45, z + 0.05), 0.2, 16) for z in (-2.05, -1.7)))
            ship.add("copper", pipe([(x, -2.45, -1.45), (x, -2.45, -1.3), (x, -2.2, -1.3)], 0.016))
    ship.add("white panel", box((-1.75, 0, -2.8), (0.55, 0.6, 0.14), (-0.25, 0, -1)))
    ship.add("titanium", rod((-1.72, 0, -2.78), (-1.7, 0, FLOOR), 0.07))
