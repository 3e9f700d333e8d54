"""Puts off loading a package's modules, so that enabling the add-on loads little more than its buttons.

The stand-ins stay out of `sys.modules`, unlike those of `importlib`: Blender looks at all that is there as it quits.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self.__name__), name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(import_module(self.__name__), name, value)


def lazy_module(package: str, name: str) -> ModuleType:
    """For a package's `__getattr__`: `from package import name` then gives a module that loads on first use."""
    if loaded := sys.modules.get(f"{package}.{name}"):
        return loaded
    if name.startswith("_") or find_spec(f"{package}.{name}") is None:
        raise AttributeError(f"module {package!r} has no attribute {name!r}")
    return _StandIn(f"{package}.{name}")
