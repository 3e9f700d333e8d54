"""Previews."""

from typing import Any

import bpy

from ..operators.preview import latest
from ..scene import building
from ..scene.landing import Landing
from .base import ClosedPanel, fields, open_buttons, update_button


class PLANETFALL_PT_preview(ClosedPanel):
    bl_label = "7. Preview"

    def fill(self, layout: Any, settings: Any, landing: Landing) -> None:
        if stale := building.staleness(landing):
            update_button(layout, stale)
        column = layout.column(align=True)
        row = column.row(align=True)
        row.scale_y = 1.5
        row.operator("planetfall.preview", icon="RENDER_ANIMATION")
        column.operator("planetfall.preview", text="Contact Sheet", icon="IMGDISPLAY").sheet_only = True
        if made := latest.get(landing.scene.name):
            layout.label(text="The Last Preview")
            open_buttons(layout, {"Movie": made.movie, "Sheet": made.sheet, "Folder": made.sheet.parent})

        # These are the operator's own, so previewing stores nothing in the artist's file.
        manager: Any = bpy.context.window_manager
        options = manager.operator_properties_last("planetfall.preview")
        fields(layout, options, "camera")
        fields(layout, options, "engine")
        fields(layout, options, "size")
        fields(layout, options, "samples")
        layout.prop(options, "use_range")
        column = layout.column(align=True)
        if options.use_range:
            column.prop(options, "frames", index=0, text="First")
            column.prop(options, "frames", index=1, text="Last")
        column.prop(options, "step")
        fields(layout, options, "burn_in", "directory")


CLASSES = (PLANETFALL_PT_preview,)
