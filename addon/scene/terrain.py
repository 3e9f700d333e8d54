"""Puts a built terrain into the scene, as a small object around the site and a large one for the rest of the body."""

import zlib
from collections.abc import Generator
from typing import Any

import bpy
import numpy as np

from ..core.snap.ground import Triangles
from ..core.terrain.builder import Terrain, TerrainMesh
from ..core.vectors import Floats, length, smoothstep
from .data.meshes import fill_mesh, positions_of, set_attribute, set_border_normals
from .landing import OWNED, ROLE, Landing
from .plan import Standing, patch_key

PART = "planetfall_part"
NAMES = {"near": "Terrain (Site)", "far": "Terrain (Body)"}
INTERIOR = "Interior"  # the vertex group that keeps a modifier off the border
_KEYS = "_planetfall_terrain"
_CHECKSUM = "_planetfall_checksum"
_BORDER_FADE = 8.0  # cells


def parts(landing: Landing) -> dict[str, bpy.types.Object]:
    """The generated terrain. Where an object has been duplicated, the first by name is the original."""
    found = sorted((obj for obj in landing.all("terrain") if PART in obj), key=lambda obj: obj.name, reverse=True)
    return {obj[PART]: obj for obj in found if obj.type == "MESH"}


def standing_terrain(landing: Landing) -> Standing | None:
    found, frame, keys = parts(landing), landing.frame, landing.recall(_KEYS)
    if len(found) < len(NAMES) or frame is None or keys is None:
        return None
    return Standing(frame, keys["ground"], keys["patches"], has_sculpting(landing))


def has_sculpting(landing: Landing) -> bool:
    return any(_is_sculpted(obj) for obj in parts(landing).values())


def shadow_spoils(engine: str) -> bool:
    """Whether a shadow cast by the whole body leaves this engine's shadow maps too coarse for the ground nearby."""
    return "EEVEE" in engine and bpy.app.version < (4, 5, 0)


def write_terrain(landing: Landing, terrain: Terrain, ground_key: str) -> Generator[None, None, list[str]]:
    """The objects stay, with their modifiers and materials, and get new meshes. Pauses often, and returns warnings."""
    existing, site, warnings = parts(landing), landing.require("site"), []
    made, meshes = {}, {}
    for part, built in (("far", terrain.far), ("near", terrain.near)):
        meshes[part] = mesh = bpy.data.meshes.new(NAMES[part])
        yield from fill_mesh(mesh, built.positions, built.topology)
        set_attribute(mesh, "cell", "FLOAT", "POINT", built.spacing)
        mesh[_CHECKSUM] = _checksum(built.positions)
        yield
    for part, mesh in meshes.items():
        if obj := existing.get(part):
            warnings += _replace_mesh(landing, obj, mesh)
        else:
            obj = landing.add("terrain", NAMES[part], mesh)
            obj[PART] = part
        obj.parent = site
        mesh.name, made[part] = NAMES[part], obj
    _join(made["near"], terrain.near, terrain.far)
    landing.rig()[_KEYS] = {"ground": ground_key, "patches": patch_key(terrain.patches)}
    yield
    return warnings


def _checksum(positions: Floats) -> str:
    return f"{zlib.crc32(positions.data):08x}"


def _is_sculpted(obj: Any) -> bool:
    reshaped = obj.data.get(_CHECKSUM) != _checksum(positions_of(obj.data))
    painted = obj.data.color_attributes or obj.data.uv_layers or set(obj.vertex_groups.keys()) - {INTERIOR}
    return bool(
        reshaped or painted or obj.data.shape_keys or any(modifier.type == "MULTIRES" for modifier in obj.modifiers)
    )


def _replace_mesh(landing: Landing, obj: Any, mesh: bpy.types.Mesh) -> list[str]:
    old, warnings = obj.data, []
    if _is_sculpted(obj):
        kept = obj.copy()
        for key in (ROLE, OWNED, PART):
            kept.pop(key, None)
        kept.name, kept.hide_viewport, kept.hide_render = "Sculpted " + obj.name, True, True
        landing.collection().objects.link(kept)
        warnings.append(f"The terrain was rebuilt. Your sculpted ground is kept, hidden, as {kept.name}.")
        for modifier in [m for m in obj.modifiers if m.type == "MULTIRES"]:
            obj.modifiers.remove(modifier)
    for material in old.materials:
        mesh.materials.append(material)
    obj.data = mesh
    if not old.users:
        bpy.data.meshes.remove(old)
    return warnings


def _join(near: Any, inside: TerrainMesh, outside: TerrainMesh) -> None:
    """Gives the small mesh's border the large one's normals, so that no seam shows, and shields it from sculpting."""
    _, border, across = np.intersect1d(inside.topology.rim_ids, outside.topology.rim_ids, return_indices=True)
    set_border_normals(
        near.data, Triangles(inside.positions, inside.topology.triangles), border, outside.rim_normals(across)
    )

    reach = length(inside.positions[:, :2])
    weight = smoothstep((reach[border].min() - reach) / (_BORDER_FADE * inside.spacing[border].min()))
    percent = np.rint(100.0 * weight).astype(np.uint8)
    set_attribute(near.data, ".sculpt_mask", "FLOAT", "POINT", np.bincount(border, minlength=len(reach)))
    group = near.vertex_groups.get(INTERIOR) or near.vertex_groups.new(name=INTERIOR)
    for value in range(1, 101):
        group.add(np.flatnonzero(percent == value).tolist(), value / 100.0, "REPLACE")
