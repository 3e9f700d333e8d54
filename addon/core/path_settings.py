"""The shot file's [descent] table: the flown descent's settings, and those that move or replace it."""

from dataclasses import dataclass

from .descent_settings import DescentSettings
from .settings import setting


@dataclass(frozen=True)
class PathSettings(DescentSettings):
    east: float = setting(0.0, "East", "Touch down this far east of the site", low=-1e8, high=1e8, unit="m")
    north: float = setting(0.0, "North", "Touch down this far north of the site", low=-1e8, high=1e8, unit="m")
    trajectory: str | None = setting(
        None, "Flight Log", "A CSV or JSON log to fly in place of the descent", is_path=True
    )
