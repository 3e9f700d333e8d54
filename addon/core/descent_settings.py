"""The shot file's [descent] table. A value left unset is scaled to the body by `descent_gates`."""

from dataclasses import dataclass

from .errors import PlanetfallError
from .settings import setting


def _height(label: str, help: str) -> float | None:
    return setting(None, label, help, low=0.1, high=1e7, unit="m")


def _speed(label: str, help: str) -> float | None:
    return setting(None, label, help, low=1e-4, high=1e5, unit="m/s")


@dataclass(frozen=True)
class DescentSettings:
    start_altitude: float | None = setting(
        None, "Altitude", "Where the flight starts, above the datum. Unset: 0.035 radii", low=-1e7, high=1e9, unit="m"
    )
    start_range: float | None = setting(
        None,
        "Range",
        "Ground distance from the start to the site. With Range or Speed set, the ship brakes from the start; "
        "with neither, it comes from a circular orbit",
        low=0.0,
        high=1e9,
        unit="m",
    )
    start_speed: float | None = setting(
        None, "Speed", "Level speed at the start, in place of a circular orbit", low=0.0, high=1e5, unit="m/s"
    )
    frames: int = setting(288, "Frames", "Length of the whole shot", low=2, high=100_000)
    hold: int = setting(24, "Hold", "Frames at the end with the ship landed", low=0, high=99_999)
    ignition_altitude: float | None = _height("Ignition", "Height above the site at which braking starts")
    high_gate_altitude: float | None = _height("High Gate", "Height above the site at the end of the pitch-over")
    high_gate_speed: float | None = _speed("High Speed", "Speed at the high gate")
    low_gate_altitude: float | None = _height("Low Gate", "Height above the site at the end of the approach")
    low_gate_speed: float | None = _speed("Low Speed", "Speed at the low gate")
    hover_time: float = setting(
        0.0, "Hover", "Seconds at rest over the site before the vertical descent", low=0.0, high=3600.0, unit="s"
    )
    touchdown_speed: float | None = _speed("Touchdown", "Speed of the vertical descent, and so of contact")

    @property
    def starts_in_orbit(self) -> bool:
        return self.start_range is None and self.start_speed is None

    def __post_init__(self) -> None:
        if self.hold >= self.frames:
            raise PlanetfallError(
                f"descent.hold ({self.hold}) leaves none of the {self.frames} frames for the flight. "
                "Lower hold or raise frames."
            )
