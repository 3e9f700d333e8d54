"""The file browser, for operators that take a `filepath`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from bpy.props import StringProperty

from ..core.errors import PlanetfallError
from ..scene.data import file_paths
from ..scene.setting_props import RELATIVE_PATHS


class Browsing:
    """Given a file already, as by drag and drop, it shows the operator's options in place of the browser."""

    suggested_name: ClassVar[str] = ""

    if TYPE_CHECKING:
        filepath: str
    else:
        filepath: StringProperty(name="File", subtype="FILE_PATH", options={"SKIP_SAVE", "HIDDEN", *RELATIVE_PATHS})

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.invoked = True
        if self.filepath:
            return set(context.window_manager.invoke_props_dialog(self, title=Path(self.filepath).name))
        self.filepath = self.suggested_name
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def file(self) -> Path:
        if not self.filepath:
            raise PlanetfallError("No file was given. Choose one.")
        return file_paths.absolute(self.filepath)
