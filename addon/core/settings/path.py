"""The shot file's [descent] table: the flown descent's settings, and those that move or replace it."""

from dataclasses import dataclass

from ..errors import PlanetfallError
from .camera import NARROWEST_BAND, is_too_narrow
from .descent import DescentSettings
from .fields import setting

AXES = ("body_fixed", "icrf", "ecliptic", "game")  # of a flight log


@dataclass(frozen=True)
class PathSettings(DescentSettings):
    east: float = setting(0.0, "East", "Touch down this far east of the site", low=-1e8, high=1e8, unit="m")
    north: float = setting(0.0, "North", "Touch down this far north of the site", low=-1e8, high=1e8, unit="m")
    timing_band: tuple[float, float] | None = setting(
        None,
        "Timed For",
        "The outer and inner thresholds by which the descent shares out its frames. While this is set, "
        "new thresholds do not retime the movie",
        low=0.5,
        high=8.0,
    )
    trajectory: str | None = setting(
        None, "Flight Log", "A CSV or JSON log to fly in place of the descent", is_path=True
    )
    axes: str | None = setting(None, "Axes", "Of the log's x, y, z and quaternions", choices=AXES)
    length_unit: str = setting("m", "Lengths", "Unit of the log's lengths that state none", choices=("m", "km", "ft"))
    time_unit: str = setting("s", "Times", "Unit of the log's times, if they state none", choices=("s", "ms"))

    def __post_init__(self) -> None:
        if self.timing_band and is_too_narrow(*self.timing_band):
            raise PlanetfallError(
                f"descent.timing_band is {list(self.timing_band)}. Give the outer threshold, then an inner one at "
                f"least {NARROWEST_BAND} below it."
            )
        if self.frames or not self.trajectory:  # a log in real time has room for any hold
            super().__post_init__()
