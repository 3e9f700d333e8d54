"""The crew cabin: a faceted hull, a flight deck that leans out over the porch, two tank pods and an equipment bay."""

import numpy as np

from .descent_stage import DECK
from .shapes import (
    UP,
    Assembly,
    Floats,
    band,
    basis,
    box,
    circle,
    drum,
    lathe,
    normal_of,
    pipe,
    polygon,
    rod,
    unit,
    vec,
)
from .skins import PANEL_THICKNESS, Plane, blanket, crumpled, facets, inset, panelled, plate, rivets, rounded

ROOF, FRONT, BACK, SIDE = 2.3, -1.42, 2.0, 1.32
MIRRORS = (np.diag([1.0, 1.0, 1.0]), np.diag([-1.0, 1.0, 1.0]))

HULL: dict[str, Plane] = {
    "roof": (UP, (0, 0, ROOF)),
    "belly": ((0, 0, -1), (0, 0, -0.62)),
    "front": ((0, -1, 0), (0, FRONT, 0)),
    "back": ((0, 1, 0), (0, 1.3, 0)),
    "side": ((1, 0, 0), (SIDE, 0, 0)),
    "front corner": ((1, -1, 0), (0.7, FRONT, 0)),
    "back corner": ((1, 1, 0), (0.85, 1.3, 0)),
    "shoulder": ((1, 0, 0.75), (SIDE, 0, 1.6)),
    "front shoulder": ((1, -1, 1.0), (0.7, FRONT, 1.6)),
    "back shoulder": ((1, 1, 1.0), (0.85, 1.3, 1.6)),
    "forehead": ((0, -1, 0.75), (0, FRONT, 1.6)),
    "nape": ((0, 1, 0.75), (0, 1.3, 1.6)),
    "low corner": ((1, -1, -0.8), (0.7, FRONT, -0.15)),
    "low side": ((1, 0, -0.7), (SIDE, 0, -0.15)),
}
FLIGHT_DECK: dict[str, Plane] = {
    "window": ((0.3, -1, -0.36), (0, -2.2, 1.72)),
    "side window": ((1, -0.55, -0.28), (0.86, -1.94, 1.72)),
    "brow": ((0.24, -0.8, 1), (0, -2.2, 1.72)),
    "temple": ((1, -0.55, 0.95), (0.86, -1.94, 1.72)),
    "crown": ((0, -0.1, 1), (0, -1.6, 2.17)),
    "chin": ((0, -0.45, -1), (0, -1.9, 0.9)),
    "jaw": ((0.3, 0, -1), (0.77, 0, 0.78)),
    "cheek": ((1, 0, 0), (1.22, 0, 0)),
    "back": ((1, 0.8, 0.25), (1.22, -1.05, 1.6)),
    "bulkhead": ((0, 1, 0), (0, -0.5, 0)),
}
POD: dict[str, Plane] = {
    "front": ((0, -1, 0), (0, -0.72, 0)),
    "back": ((0, 1, 0), (0, 0.78, 0)),
    "top": (UP, (0, 0, 0.8)),
    "bottom": ((0, 0, -1), (0, 0, -0.55)),
    "end": ((1, 0, 0), (2.15, 0, 0)),
    "upper": ((1, 0, 1.1), (2.15, 0, 0.36)),
    "lower": ((1, 0, -1.1), (2.15, 0, -0.22)),
    "fore": ((1, -1.3, 0), (2.15, -0.36, 0)),
    "aft": ((1, 1.3, 0), (2.15, 0.42, 0)),
}
EQUIPMENT_BAY: dict[str, Plane] = {
    "front": ((0, -1, 0), (0, 0.8, 0)),
    "back": ((0, 1, 0), (0, BACK, 0)),
    "side": ((1, 0.2, 0), (0.9, BACK, 0)),
    "top": ((0, 0.35, 1), (0, BACK, 1.55)),
    "bottom": ((0, 0.7, -1), (0, BACK, 0.15)),
}

LIGHT = ("white panel", "white panel", "white panel", "grey panel")
MIXED = ("grey panel", "grey panel", "bare panel")
DARK = ("dark panel",)


def pilot_eye() -> Floats:
    """Just outside the middle of the left-hand seat's window."""
    window = facets(FLIGHT_DECK)["window"]
    return vec(window.mean(axis=0) + normal_of(window) * 0.08)


def build() -> Assembly:
    ship = Assembly("cabin")
    for name, facet in facets(HULL).items():
        panelled(ship, facet, DARK if name.startswith(("low", "belly")) else MIXED if "corner" in name else LIGHT)
    for name, facet in facets(FLIGHT_DECK).items():
        if "window" in name:
            _window(ship, facet, *(("white panel", 0.13) if name.startswith("side") else ("dark panel", 0.1)))
        else:
            panelled(ship, facet, DARK if name.startswith(("chin", "jaw")) else LIGHT, 0.55)
    for name, facet in facets(POD).items():
        if name.startswith(("lower", "end")):
            plate(ship, "black foil", facet, 0.01)
        else:
            panelled(ship, facet, MIXED, 0.7)
    for name, facet in facets(EQUIPMENT_BAY).items():
        if name != "front":
            blanket(ship, {"top": "silver foil", "back": "gold foil"}.get(name, "black foil"), facet, 0.16)
    _access_panels(ship)
    _hatch(ship)
    _docking_port(ship)
    _interstage(ship)
    return ship


def _window(ship: Assembly, facet: Floats, surround: str, margin: float) -> None:
    """A riveted surround, a raised frame, and glass that tapers downwards at the bottom of a well."""
    normal = normal_of(facet)
    pane = inset(facet, margin)
    inboard = pane[(np.abs(pane[:, 0]) + pane[:, 2]).argmin()]
    drop = (pane[:, 2].max() - pane[:, 2]) / np.ptp(pane[:, 2])
    across = basis(normal)[0]
    pane -= np.outer(0.45 * drop * ((pane - inboard) @ across), across)
    opening = rounded(pane, 0.06)
    spokes = unit(opening - opening.mean(axis=0))
    frame, glass = opening + spokes * 0.035, opening - spokes * 0.03 - normal * 0.08
    nearest_corners = facet[np.linalg.norm(pane[:, None] - facet, axis=-1).argmin(axis=1)]
    ship.add(surround, band(np.repeat(nearest_corners, 3, axis=0), frame))
    ship.add("aluminium", band(frame, frame + normal * 0.02, opening + normal * 0.02, opening))
    ship.add("titanium", band(opening, glass))
    ship.add("glass", polygon(glass))
    rivets(ship, inset(facet, 0.03))


def _access_panels(ship: Assembly) -> None:
    """Small covers and vents, which give the eye the size of the hull."""
    for facet in (*facets(HULL).values(), *facets(POD).values()):
        across, up, normal = basis(normal_of(facet))
        room = inset(facet, 0.22)
        if len(room) < 3 or normal[2] < -0.1 or normal[1] < -0.9:
            continue
        for at in room[ship.random.permutation(len(room))[:2]] + normal * PANEL_THICKNESS:
            if ship.random.uniform() < 0.4:
                ship.add("aluminium", lathe(at, normal, [(0.07, 0), (0.065, 0.025), (0.045, 0.025)], 10))
                ship.add("black paint", polygon(circle(at + normal * 0.02, normal, 0.048, 10)))
            else:
                half = ship.random.uniform(0.06, 0.15, 2)
                outline = at + vec([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half @ np.stack([across, up])
                plate(ship, ("dark panel", "grey panel", "white panel")[ship.random.randint(3)], outline, 0.015)


def _hatch(ship: Assembly) -> None:
    outline = vec([(-0.5, FRONT, -0.52), (0.5, FRONT, -0.52), (0.5, FRONT, 0.62), (-0.5, FRONT, 0.62)])
    forward = vec((0, -1, 0))
    coaming = plate(ship, "titanium", rounded(outline, 0.2), 0.05)
    gasket = plate(ship, "black paint", inset(coaming, 0.05), 0.004)
    rivets(ship, inset(plate(ship, "white panel", inset(gasket, 0.02), 0.035), 0.05))
    port = vec((0, FRONT - 0.09, 0.28))
    ship.add("titanium", lathe(port, forward, [(0.15, 0), (0.145, 0.03), (0.115, 0.03), (0.11, 0)], 20))
    ship.add("glass", polygon(circle(port + forward * 0.008, forward, 0.115, 20)))
    ship.add("yellow paint", box((0.17, FRONT - 0.14, -0.08), (0.28, 0.04, 0.03), forward))
    ship.add("titanium", drum((0.28, FRONT, -0.08), (0.28, FRONT - 0.14, -0.08), 0.055))
    ship.add(
        "titanium", *(drum((-0.45, FRONT - 0.09, z), (-0.45, FRONT - 0.09, z + 0.16), 0.035) for z in (-0.3, 0.24))
    )
    for x in (-0.6, 0.6):
        rail = [(x, FRONT, -0.05), (x, FRONT - 0.12, -0.05), (x, FRONT - 0.12, 0.55), (x, FRONT, 0.55)]
        ship.add("yellow paint", pipe(rail, 0.017, 0.06))


def _docking_port(ship: Assembly) -> None:
    base = (0, 0, ROOF)
    ship.add("silver foil", crumpled(lathe(base, UP, [(0.66, 0), (0.6, 0.1), (0.55, 0.24)], 28), 0.008, ship.random))
    ring = [(0.53, 0.2), (0.53, 0.33), (0.6, 0.33), (0.6, 0.4), (0.46, 0.4), (0.44, 0.3)]
    ship.add("aluminium", lathe(base, UP, ring, 32))
    ship.add("titanium", lathe(base, UP, [(0.45, 0.31), (0.08, 0.1), (0, 0.1)], 32))
    for at in circle((0, 0, ROOF + 0.3), UP, 0.57, 12):
        ship.add("black paint", box(at, (0.08, 0.13, 0.09), at * vec((1, 1, 0))))


def _interstage(ship: Assembly) -> None:
    skirt = lathe((0, 0, DECK), UP, [(1.12, -0.05), (1.08, 0.08), (1.0, 0.22)], 20)
    ship.add("black foil", crumpled(skirt, 0.015, ship.random))
    for mirror in MIRRORS:
        with ship.placed(mirror):
            for y in (-0.7, 0.7):
                ship.add("aluminium", rod((2.15, y, DECK), (1.6, y * 0.8, -0.5), 0.03))
            ship.add("aluminium", rod((0.75, 2.15, DECK), (0.8, 1.9, 0.1), 0.03))
            ship.add("aluminium", rod((0.75, 2.15, DECK), (0.2, 1.3, -0.2), 0.03))
