"""Heightmap layers."""

from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, StringProperty

from ..core.shot import LayerSettings
from ..formats.heightmaps import EXTENSIONS
from ..scene import layers
from ..scene.building import Build
from ..scene.landing import Landing
from ..scene.outcome import Outcome
from .base import BuildOperator, LandingOperator
from .browsing import Browsing


class PLANETFALL_OT_load_heightmap(Browsing, BuildOperator):
    """Lay a heightmap over the terrain, and rebuild it"""

    bl_idname = "planetfall.load_heightmap"
    bl_label = "Load Heightmap"

    if TYPE_CHECKING:
        move_site: bool
        lowest: float
        highest: float
        placement: str
        tile_size: float
    else:
        filter_glob: StringProperty(default=";".join(f"*{suffix}" for suffix in EXTENSIONS), options={"HIDDEN"})
        move_site: BoolProperty(
            name="Move Site to It",
            description="If the site is not on this file, land at its middle",
            options={"SKIP_SAVE"},
        )
        lowest: FloatProperty(name="Lowest", description="Height of black", unit="LENGTH", options={"SKIP_SAVE"})
        highest: FloatProperty(name="Highest", description="Height of white", unit="LENGTH", options={"SKIP_SAVE"})
        placement: EnumProperty(
            name="Place As",
            description="Where the heightmap lies",
            items=[
                ("auto", "From File", "By the file's own coordinates"),
                ("globe", "Whole Globe", "Over the whole body"),
                ("tile", "Tile at Site", "Around the site"),
            ],
            options={"SKIP_SAVE"},
        )
        tile_size: FloatProperty(
            name="Tile Width", description="Of a tile", unit="LENGTH", min=0.0, options={"SKIP_SAVE"}
        )

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.move_site = True
        return super().invoke(context, event)

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.use_property_split, layout.use_property_decorate = True, False
        layout.prop(self, "move_site")
        layout.label(text="For plain images and RAW files:")
        for name in ("lowest", "highest", "placement", "tile_size"):
            layout.prop(self, name)

    def prepare(self, landing: Landing) -> Build:
        layer = LayerSettings(
            self.filepath,
            height_range=(self.lowest, self.highest) if self.lowest != self.highest else None,
            placement=None if self.placement == "auto" else self.placement,
            tile_size=self.tile_size or None,
        )
        return layers.load_heightmap(landing, layer, self.move_site)


class PLANETFALL_OT_edit_layer(LandingOperator):
    """Pick, move or remove a heightmap layer. Update Shot rebuilds the terrain"""

    bl_idname = "planetfall.edit_layer"
    bl_label = "Edit Layer"
    bl_options = {"UNDO", "INTERNAL"}

    if TYPE_CHECKING:
        index: int
        action: str
    else:
        index: IntProperty(name="Layer", min=0)
        action: EnumProperty(name="Action", items=[(name, name.title(), "") for name in layers.EDITS])

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        return layers.EDITS[properties.action]

    def run(self, landing: Landing) -> Outcome:
        scene: Any = landing.scene
        scene.planetfall.active_layer = layers.edit(landing, self.index, self.action)
        return Outcome("")


class PLANETFALL_FH_heightmap(bpy.types.FileHandler):
    bl_idname = "PLANETFALL_FH_heightmap"
    bl_label = "Planetfall Heightmap"
    bl_import_operator = PLANETFALL_OT_load_heightmap.bl_idname
    bl_file_extensions = ";".join(EXTENSIONS)

    @classmethod
    def poll_drop(cls, context: Any) -> bool:
        return bool(context.area and context.area.type == "VIEW_3D")


CLASSES = (PLANETFALL_OT_load_heightmap, PLANETFALL_OT_edit_layer, PLANETFALL_FH_heightmap)
