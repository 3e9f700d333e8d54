"""The flown descent, and any path as one sample a frame."""

from functools import partial

from ..lazy import lazy_module

__getattr__ = partial(lazy_module, __name__)
