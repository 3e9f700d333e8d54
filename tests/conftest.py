"""Shared fixtures. pytest-blender's outer Python imports this file too, so bpy is imported inside functions only."""

import importlib.util
import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent

# The checkout is the package, whatever its folder is called.
if "planetfall" not in sys.modules:
    spec = importlib.util.spec_from_file_location("planetfall", ROOT / "__init__.py")
    sys.modules["planetfall"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["planetfall"])


@pytest.fixture(scope="session")
def samples():
    """The folder of real heightmaps, which are not ours to commit."""
    folder = os.environ.get("PLANETFALL_SAMPLES")
    if not folder:
        pytest.skip("PLANETFALL_SAMPLES does not name a folder of real heightmaps")
    return Path(folder)
