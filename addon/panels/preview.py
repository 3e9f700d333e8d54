"""Previews."""

from typing import Any

import bpy

from ..operators.preview import latest
from ..scene.landing import Landing
from .base import ClosedPanel, fields


class PLANETFALL_PT_preview(ClosedPanel):
    bl_label = "7. Preview"

    def fill(self, layout: Any, settings: Any, landing: Landing) -> None:
        column = layout.column(align=True)
        row = column.row(align=True)
        row.scale_y = 1.5
        row.operator("planetfall.preview", icon="RENDER_ANIMATION")
        column.operator("planetfall.preview", text="Contact Sheet", icon="IMGDISPLAY").sheet_only = True
        if made := latest.get(landing.scene.name):
            layout.label(text="Open the Last Preview")
            row = layout.row(align=True)
            for text, file in (("Movie", made.movie), ("Sheet", made.sheet), ("Folder", made.sheet.parent)):
                if file:
                    row.operator("wm.path_open", text=text).filepath = str(file)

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
