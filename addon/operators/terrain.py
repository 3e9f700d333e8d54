"""Heightmap layers."""

from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..core.errors import PlanetfallError, UnsettledError
from ..core.settings.heightmap import EXTENSIONS, HeightmapSettings
from ..core.settings.schema import entries, from_table
from ..panels.base import paragraph
from ..scene import building, layers, setting_props
from ..scene.landing import Landing
from ..scene.outcome import Outcome
from .base import LandingOperator
from .browsing import Browsing
from .long_work import BuildOperator

_USUAL = ("height_range", "placement", "tile_size")
_DIALOG_WIDTH = 300.0
_problems: dict[str, UnsettledError] = {}  # by file: what its dialog has been opened again to ask
_OVERRIDES = {name: entry for name, entry in entries(HeightmapSettings).items() if name != "path"}
_Overrides: Any = type(
    "Overrides", (), {"__annotations__": {name: setting_props.option(entry) for name, entry in _OVERRIDES.items()}}
)


class PLANETFALL_OT_load_heightmap(_Overrides, Browsing, BuildOperator):  # type: ignore[misc]
    """Lay a heightmap over the terrain, and rebuild it"""

    bl_idname = "planetfall.load_heightmap"
    bl_label = "Load Heightmap"

    if TYPE_CHECKING:
        move_site: bool
    else:
        filter_glob: StringProperty(default=";".join(f"*{suffix}" for suffix in EXTENSIONS), options={"HIDDEN"})
        move_site: BoolProperty(
            name="Move Site to It",
            description="If the site is not on this file, land at its middle",
            options={"SKIP_SAVE"},
        )

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.move_site = True
        return set(super().invoke(context, event))

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.use_property_split, layout.use_property_decorate = True, False
        if problem := _problems.get(self.filepath):
            paragraph(layout.box(), str(problem), "ERROR", width=_DIALOG_WIDTH)
        layout.prop(self, "move_site")
        rest = [name for name in _OVERRIDES if name not in _USUAL]
        for title, names in (("Plain Images and RAW", _USUAL), ("Other Overrides", rest)):
            is_asked_for = problem and set(problem.settings) & set(names)
            header, body = layout.panel(title, default_closed=names is rest and not is_asked_for)
            header.label(text=title)
            for name in names if body else ():
                body.prop(self, name)

    def refuse(self, error: PlanetfallError) -> set[Any]:
        """From the interface, a file that leaves something open gets its options again, with the question."""
        if bpy.app.background or not self.invoked or not isinstance(error, UnsettledError):
            return super().refuse(error)
        _problems[self.filepath] = UnsettledError(str(error), error.settings)  # without the traceback and all it holds
        given = {name: value for name in _OVERRIDES if (value := self.given(name)) is not None}
        given = {name: value[:] if _OVERRIDES[name].shape == "pair" else value for name, value in given.items()}
        operators: Any = bpy.ops
        operators.planetfall.load_heightmap("INVOKE_DEFAULT", True, filepath=self.filepath, **given)
        return {"CANCELLED"}

    def prepare(self, landing: Landing) -> "building.Build":
        _problems.pop(self.filepath, None)
        given = {name: setting_props.chosen(entry, self.given(name)) for name, entry in _OVERRIDES.items()}
        table = {name: value for name, value in given.items() if value is not None}
        layer = from_table(HeightmapSettings, table | {"path": self.filepath})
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
    def description(cls, context: Any, options: Any) -> str:
        return layers.EDITS[options.action]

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
