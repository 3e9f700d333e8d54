"""What each body's ground and air look like. Colours are linear. The figures are set by eye, from physical ones."""

from dataclasses import dataclass

from .bodies import Body

Color = tuple[float, float, float]


@dataclass(frozen=True)
class Air:
    scale_height: float  # metres
    depth: Color  # optical, straight up from the datum
    glow: Color  # of endless air, against white ground that faces the Sun
    aureole: Color  # added to the glow beside the Sun
    dusk: Color  # tints the glow at sunset
    dimming: Color  # optical depth that colours the sunlight


@dataclass(frozen=True)
class Look:
    name: str
    tile: str  # of relief, in assets/textures
    color: Color  # of typical ground
    tint: Color  # turns the colour map into albedo
    mottle: Color  # how each channel answers to the ground's lighter and darker patches
    dustiness: float  # 0 scatters as matte paint does, 1 as lunar soil
    sunlight: float  # strength of the lamp at the reference elevation
    air: Air | None = None
    has_sea: bool = False


_MOON = Look("Regolith", "cratered", (0.125, 0.12, 0.113), (0.62, 0.61, 0.6), (1.0, 1.0, 1.0), 1.0, 8.5)
_MARS = Look(
    "Martian Soil",
    "windblown",
    (0.27, 0.14, 0.075),
    (0.62, 0.66, 0.7),
    (1.25, 1.05, 0.8),
    0.45,
    6.0,
    Air(11_100.0, (0.2, 0.2, 0.22), (0.33, 0.205, 0.115), (0.45, 0.62, 0.85), (0.8, 0.85, 0.95), (0.07, 0.085, 0.1)),
)
_EARTH = Look(
    "Land and Sea",
    "eroded",
    (0.16, 0.15, 0.08),
    (0.75, 0.75, 0.75),
    (1.5, 1.2, 1.1),
    0.25,
    6.0,
    Air(8_000.0, (0.035, 0.085, 0.22), (0.25, 0.3, 0.38), (0.7, 0.55, 0.35), (1.2, 0.8, 0.6), (0.03, 0.06, 0.12)),
    has_sea=True,
)


def look_of(body: Body) -> Look:
    """A custom body looks like the Moon."""
    return {"mars": _MARS, "earth": _EARTH}.get(body.name, _MOON)
