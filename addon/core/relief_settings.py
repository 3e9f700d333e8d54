"""The invented detail's part of the shot file's [terrain] table."""

from dataclasses import dataclass

from .settings import setting


@dataclass(frozen=True)
class ReliefSettings:
    synthetic_detail: bool = setting(True, "Invented Detail", "Add craters and rocks below the data's resolution")
    seed: int = setting(1, "Seed", "Chooses the invented detail", low=0, high=2**31 - 1)
