"""How long work reports itself."""

from collections.abc import Callable
from typing import TypeAlias

# Takes what is being done and the fraction done. It may be called from any thread, and stops the work by raising.
Progress: TypeAlias = Callable[[str, float], None]


def silent(_what: str, _fraction: float) -> None:
    """Reports to nobody."""
