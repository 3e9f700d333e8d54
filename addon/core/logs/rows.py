"""A flight log as its file gives it, in seconds, metres and radians."""

from dataclasses import dataclass
from datetime import datetime

from ..vectors import Bools, Floats, Ints


@dataclass(frozen=True)
class FlightLog:
    """Two rows or more, in rising time."""

    name: str  # of the file
    rows: Ints  # where each is in the file, for messages
    time: Floats  # from the first row
    position: Floats  # from the body's centre; or latitude, longitude and altitude if `geographic`
    geographic: bool = False
    axes: str = "body_fixed"  # of `quaternion`, and of `position` unless that is geographic
    quaternion: Floats | None = None  # w, x, y, z
    angles: Floats | None = None  # yaw, pitch and roll
    landed: Bools | None = None
    throttle: Floats | None = None
    start: datetime | None = None  # of the first row
    offset: float | None = None
    body: str | None = None
    radius: float | None = None
    warnings: tuple[str, ...] = ()
