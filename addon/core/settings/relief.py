"""The invented detail's part of the shot file's [terrain] table."""

from dataclasses import dataclass

from .fields import setting


@dataclass(frozen=True)
class Landscape:
    """Pairs are for the plains and for the uplands, which take over between the two `heights`."""

    hills: tuple[float, float]  # the slope that each octave of kilometre-sized relief adds
    ripples: float  # the same for relief of metres
    small_craters: float  # craters wider than D in an area of D squared
    large_craters: tuple[float, float]  # the same, of kilometre-sized ones
    crater_depth: float  # as a share of the Moon's
    rocks: float  # rocks wider than 10 cm in a square metre
    ridges: float = 0.0  # how far the larger hills are folded into crests, as by erosion
    heights: tuple[float, float] = (-1600.0, 200.0)


LANDSCAPES = {
    "mare": Landscape((0.008, 0.008), 0.022, 0.2, (0.025, 0.025), 1.0, 0.16),
    "highlands": Landscape((0.06, 0.06), 0.026, 0.2, (0.17, 0.17), 1.0, 0.12),
    "mars": Landscape((0.016, 0.035), 0.024, 0.05, (0.018, 0.05), 0.55, 0.7, 0.7, (-3000.0, 1000.0)),
}
_OF_BODY = {
    "moon": Landscape((0.008, 0.06), 0.022, 0.2, (0.025, 0.17), 1.0, 0.16),
    "mars": LANDSCAPES["mars"],
    "earth": Landscape((0.006, 0.09), 0.014, 0.0, (0.0, 0.0), 0.0, 0.1, 1.0, (100.0, 2500.0)),
}


@dataclass(frozen=True)
class ReliefSettings:
    synthetic_detail: bool = setting(True, "Invented Detail", "Add craters and rocks below the data's resolution")
    seed: int = setting(1, "Seed", "Chooses the invented detail", low=0, high=2**31 - 1)
    preset: str = setting(
        "auto",
        "Preset",
        "The kind of ground. Auto follows the body and, on the Moon, puts mare low and highlands high",
        choices=("auto", *LANDSCAPES),
    )
    roughness: float = setting(1.0, "Roughness", "Height of the invented hills, times the preset's", low=0.0, high=3.0)
    crater_density: float = setting(1.0, "Craters", "Number of invented craters, times the preset's", low=0.0, high=3.0)
    rock_density: float = setting(1.0, "Rocks", "Number of rocks, times the preset's", low=0.0, high=5.0)

    def landscape(self, body: str) -> Landscape:
        return LANDSCAPES.get(self.preset) or _OF_BODY.get(body, LANDSCAPES["highlands"])
