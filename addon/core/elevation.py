"""What the terrain builder asks of a source of heights."""

from typing import Protocol, runtime_checkable

from .vectors import Floats, Ints


class Elevation(Protocol):
    """`directions` are body-fixed unit vectors (..., 3). The builder passes (patches, 33, 33, 3), a few dozen
    neighbouring patches of one level at a time, from several threads at once."""

    def heights(self, directions: Floats, spacing: Floats) -> Floats:
        """Metres above the datum, shape (...), without the features that samples `spacing` metres apart would alias.

        `spacing` has the shape of the result, and the result varies smoothly with it. 0 asks for all the detail.
        """
        ...


@runtime_checkable
class PatchElevation(Elevation, Protocol):
    """One that is quicker when it knows which patches the builder is asking about."""

    def patch_heights(self, patches: Ints, directions: Floats, spacing: Floats) -> Floats:
        """`heights` on the vertices of `patches`, which are of one level."""
        ...
