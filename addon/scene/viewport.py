"""Readies Blender's interface to show a landing."""

from typing import Any

import bpy

from .data.matrices import matrix_of
from .landing import Landing

_STARTUP = {"Cube": (0.0, 0.0, 0.0), "Light": (4.076, 1.005, 5.904), "Camera": (7.359, -6.926, 4.958)}


def hide_startup_objects(landing: Landing) -> list[str]:
    """Hides the cube, light and camera of Blender's default file, if they are as it made them. Returns their names."""
    hidden = []
    for name, location in _STARTUP.items():
        obj: Any = landing.scene.objects.get(name)
        if (
            obj is None
            or obj.hide_render
            or obj.modifiers
            or obj.animation_data
            or obj.keys()
            or obj == landing.scene.camera
        ):
            continue
        is_plain = obj.type != "MESH" or (len(obj.data.vertices) == 8 and obj.dimensions[:] == (2.0, 2.0, 2.0))
        if is_plain and abs(matrix_of(obj.matrix_world)[:3, 3] - location).max() < 1e-3:
            obj.hide_viewport = obj.hide_render = True
            hidden.append(name)
    return hidden


def show_landing(screen: Any, through_camera: bool) -> None:
    """Blender's default clipping ends at 1 km, and its floor grid cuts through the ground."""
    for area in screen.areas if screen else ():
        if area.type == "DOPESHEET_EDITOR" and through_camera:
            with bpy.context.temp_override(area=area, region=area.regions[-1]):
                bpy.ops.action.view_all()
        if area.type == "VIEW_3D":
            view = area.spaces.active
            view.clip_start, view.clip_end = max(view.clip_start, 0.5), max(view.clip_end, 5e5)
            overlay = view.overlay
            overlay.show_floor = overlay.show_axis_x = overlay.show_axis_y = overlay.show_relationship_lines = False
            if through_camera:
                view.shading.background_type = "WORLD"
                view.region_3d.view_perspective = "CAMERA"
