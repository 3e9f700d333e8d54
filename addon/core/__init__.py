"""The maths, in float64 numpy and metres. No bpy and no files."""

from functools import partial

from .lazy import lazy_module

__getattr__ = partial(lazy_module, __name__)
