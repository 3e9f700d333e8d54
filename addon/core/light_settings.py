"""The shot file's [light] table."""

from dataclasses import dataclass

from .settings import setting


@dataclass(frozen=True)
class LightSettings:
    stars: bool = setting(False, "Stars", "Show stars, which no camera exposed for sunlit ground would see")
