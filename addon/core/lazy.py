"""Puts off loading a package's modules, so that enabling the add-on loads little more than its buttons."""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec
from types import ModuleType


def lazy_module(package: str, name: str) -> ModuleType:
    """For a package's `__getattr__`: `from package import name` then gives a module that loads when it is first used.

    That first use must be on the main thread. Code for worker threads imports names, which loads at once.
    """
    if loaded := sys.modules.get(f"{package}.{name}"):
        return loaded
    spec = None if name.startswith("_") else find_spec(f"{package}.{name}")
    if spec is None or spec.loader is None:
        raise AttributeError(f"module {package!r} has no attribute {name!r}")
    spec.loader = LazyLoader(spec.loader)
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
