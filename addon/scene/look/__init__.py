"""Light, sky, the ground's material and the engine's effects."""

from functools import partial

from ...core.lazy import lazy_module

__getattr__ = partial(lazy_module, __name__)
