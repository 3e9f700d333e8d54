"""What a shot is seen to do, judged against the rules."""

from functools import partial

from ..lazy import lazy_module

__getattr__ = partial(lazy_module, __name__)
