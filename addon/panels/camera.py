"""The cameras."""

from typing import Any

from ..core.settings.camera import CAMERAS
from ..scene import cameras
from ..scene.landing import Landing
from .base import ClosedPanel, fields

_FIELDS = {
    "cockpit": ("lens", "look_down", "look_right", "steady"),
    "chase": ("chase_lens", "chase_distance", "chase_azimuth", "chase_elevation"),
    "ground": ("ground_lens", "ground_distance", "ground_azimuth", "ground_height"),
}


class PLANETFALL_PT_camera(ClosedPanel):
    bl_label = "5. Camera"

    def fill(self, layout: Any, settings: Any, landing: Landing) -> None:
        layout.operator("planetfall.setup_camera", icon="OUTLINER_OB_CAMERA")
        active = cameras.camera_name(landing.scene.camera)
        row = layout.row(align=True)
        for name in CAMERAS:
            row.operator("planetfall.switch_camera", text=name.title(), depress=name == active).camera = name
        layout.operator_menu_enum("planetfall.cut_to_camera", "camera", icon="MARKER_HLT")
        fields(layout, settings.camera, *_FIELDS[active or "cockpit"])
        if active in ("cockpit", None):
            fields(layout, settings.camera, "roll_smoothing")
            layout.operator("planetfall.unbake_camera" if landing.shot.camera.baked else "planetfall.bake_camera")


CLASSES = (PLANETFALL_PT_camera,)
