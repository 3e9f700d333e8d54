"""The shot file's [engine] table."""

from dataclasses import dataclass

from .fields import setting


@dataclass(frozen=True)
class EngineSettings:
    plume: bool = setting(True, "Plume", "Show the engine's exhaust, which follows the throttle and lights the ground")
    dust: bool = setting(True, "Dust", "Show the sheet of dust that the engine blows from the last 30 m")
