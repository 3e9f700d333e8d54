"""The ground's material."""

from typing import Any

import bpy

from .landing import OWNED, Landing
from .plan import Plan
from .terrain import parts


def dress_terrain(landing: Landing, plan: Plan) -> None:
    """Terrain that has a material keeps it."""
    meshes: list[Any] = [obj.data for obj in parts(landing).values()]
    if bare := [mesh for mesh in meshes if not mesh.materials]:
        material: Any = bpy.data.materials.new("Regolith")
        material[OWNED], material.use_nodes, material.diffuse_color = True, True, (0.3, 0.3, 0.3, 1.0)
        shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
        shader.inputs["Base Color"].default_value = (0.13, 0.125, 0.12, 1.0)
        shader.inputs["Specular IOR Level"].default_value = 0.0
        for mesh in bare:
            mesh.materials.append(material)
