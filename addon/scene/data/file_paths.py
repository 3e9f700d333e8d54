"""Paths as Blender writes them, made absolute."""

from pathlib import Path

import bpy

from ...core.errors import PlanetfallError


def absolute(name: str) -> Path:
    """Of a path that may start with Blender's `//`."""
    if name.startswith("//") and not bpy.data.filepath and not Path(name).exists():
        raise PlanetfallError(f"{name} is relative to the .blend, which is not saved yet. Save it, or use a full path.")
    return Path(bpy.path.abspath(name) if bpy.data.filepath else name).absolute()


def locate(name: str) -> str:
    """An absolute path. A file that is gone is looked for beside the .blend, in case the project has moved."""
    wanted = absolute(name)
    if not bpy.data.filepath or wanted.exists():
        return str(wanted)
    here = Path(bpy.data.filepath).parent
    moved = (folder.joinpath(*wanted.parts[k:]) for k in range(1, len(wanted.parts)) for folder in (here, here.parent))
    return str(next((candidate for candidate in moved if candidate.is_file()), wanted))
