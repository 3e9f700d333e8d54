"""The shot file's [check] table."""

from dataclasses import dataclass

from .settings import setting


@dataclass(frozen=True)
class CheckSettings:
    max_tilt: float = setting(12.0, "Tilt", "The most that the landed ship may lean", low=0.0, high=90.0, unit="deg")
