"""The cameras."""

from typing import Any

import bpy

from ..core.settings.camera import CAMERAS
from ..scene import cameras
from ..scene.landing import Landing
from .base import SidebarPanel, fields, paragraph

_SHOWN = "planetfall_shown_camera"
_FIELDS = {
    "cockpit": ("lens", "look_down", "look_right", "steady"),
    "chase": ("chase_lens", "chase_distance", "chase_azimuth", "chase_elevation"),
    "ground": ("ground_lens", "ground_distance", "ground_azimuth", "ground_height"),
}


class PLANETFALL_PT_camera(SidebarPanel):
    bl_label = "5. Camera"
    page = "film"

    def fill(self, layout: Any, settings: Any, landing: Landing) -> None:
        shown, row = cameras.camera_name(landing.scene.camera), layout.row(align=True)
        if cameras.cut_markers(landing.scene):  # then a button that switched cameras would change the cuts
            row.operator_menu_enum("planetfall.cut_to_camera", "camera", icon="MARKER_HLT")
            row.operator("planetfall.clear_cuts")
            paragraph(layout, "Cuts are timeline markers. Move or delete them there.")
            layout.label(text="Settings Of")
            row, manager = layout.row(align=True), bpy.context.window_manager
            row.use_property_split = False
            row.prop(manager, _SHOWN, expand=True)
            shown = getattr(manager, _SHOWN)
        else:
            for name in CAMERAS:
                row.operator("planetfall.switch_camera", text=name.title(), depress=name == shown).camera = name
            layout.operator_menu_enum("planetfall.cut_to_camera", "camera", icon="MARKER_HLT")
        fields(layout, settings.camera, *_FIELDS[shown or "cockpit"])
        if shown in ("cockpit", None):
            fields(layout, settings.camera, "roll_smoothing")
            layout.operator("planetfall.unbake_camera" if landing.shot.camera.baked else "planetfall.bake_camera")
            layout.operator("planetfall.setup_camera", icon="OUTLINER_OB_CAMERA")

    @classmethod
    def register(cls) -> None:
        items = [(name, name.title(), "Show this camera's settings") for name in CAMERAS]
        setattr(bpy.types.WindowManager, _SHOWN, bpy.props.EnumProperty(name="Camera", items=items))

    @classmethod
    def unregister(cls) -> None:
        delattr(bpy.types.WindowManager, _SHOWN)


CLASSES = (PLANETFALL_PT_camera,)
