"""What a band of thresholds does to a flight, and pictures of that."""

from functools import partial

from ..lazy import lazy_module

__getattr__ = partial(lazy_module, __name__)
