"""Rocks."""

from .landing import Landing
from .plan import Plan


def write_rocks(landing: Landing, plan: Plan) -> None:
    pass
