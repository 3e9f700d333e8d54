"""A scene's landing: its objects, found by role, and the settings that are kept with them.

The settings live on the `rig` empty, so that they go wherever the landing is copied or appended; until there is one,
on the scene. They are the shot file's table as JSON, but for the three that drivers read, which are plain properties.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any

import bpy

from ..core.errors import PlanetfallError
from ..core.frames import SiteFrame
from ..core.settings.schema import from_table, to_table
from ..core.settings.shot import FORMAT_VERSION, Shot

ROLE = "planetfall_role"
OWNED = "planetfall_owned"  # marks what Planetfall made and may replace; all else is the artist's
RADIUS = "planetfall_radius"
VERSION = "planetfall_version"
FRAME = "planetfall_frame"
ADDON = str(__package__).removesuffix(".addon.scene")

_RIG_NAME = "Planetfall Rig"
_SHOT = "_planetfall_shot"
_LIVE = ("local_up", "outer", "inner")
_HOW_TO_GET = {
    "ship": "Press Import Lander, or mark one of your objects as the ship",
    **dict.fromkeys(("cockpit_camera", "up_target", "ecliptic"), "Press Set Up Camera"),
}


class Landing:
    """A view of one scene. It must `rescan` after anything but its own methods has changed roles."""

    def __init__(self, scene: bpy.types.Scene) -> None:
        self.scene = scene

    @cached_property
    def _roles(self) -> dict[str, list[Any]]:
        roles: dict[str, list[Any]] = {}
        for obj in self.scene.objects:
            if isinstance(role := obj.get(ROLE), str):
                roles.setdefault(role, []).append(obj)
        return roles

    def rescan(self) -> None:
        vars(self).pop("_roles", None)

    def refresh(self) -> None:
        """Evaluates the scene, and leaves alone what has been dragged away from its keys."""
        for layer in self.scene.view_layers:
            layer.update()

    def all(self, role: str) -> list[Any]:
        return list(self._roles.get(role, ()))

    def find(self, role: str) -> Any:
        found = self.all(role)
        if len(found) > 1:
            raise PlanetfallError(
                f"{found[0].name} and {found[1].name} are both marked as the {role.replace('_', ' ')}. "
                "Delete one, or select it and press Unmark."
            )
        return found[0] if found else None

    def require(self, role: str) -> Any:
        if (obj := self.find(role)) is None:
            raise PlanetfallError(
                f"The scene has no {role.replace('_', ' ')}. {_HOW_TO_GET.get(role, 'Press New Landing')}."
            )
        return obj

    def ensure(self, role: str, name: str, parent: bpy.types.Object | None = None) -> Any:
        """The object with `role`, made as an empty if there is none."""
        return self.find(role) or self.add(role, name, None, parent)

    def add(self, role: str, name: str, data: Any, parent: bpy.types.Object | None = None) -> Any:
        collection = self.collection()
        obj = bpy.data.objects.new(name, data)
        obj[ROLE], obj[OWNED] = role, True
        obj.parent = parent
        self._roles.setdefault(role, []).append(obj)
        collection.objects.link(obj)
        return obj

    def remove(self, objects: list[Any]) -> None:
        """With the data and the actions that only they use."""
        if objects:
            data = {obj.data for obj in objects if obj.data}
            actions = {block.animation_data.action for block in (*objects, *data) if block.animation_data} - {None}
            bpy.data.batch_remove(objects)
            for blocks in (data, actions):
                bpy.data.batch_remove([block for block in blocks if not block.users])
            self.rescan()

    @contextmanager
    def replacing(self, role: str) -> Iterator[None]:
        """Removes Planetfall's objects with `role` once their successors are made, which then take their names.

        In the other order a new data-block can get an old one's address, and undo, which compares bytes, may then take
        whatever points to it for unchanged and leave that pointer dangling.
        """
        old = [obj for obj in self.all(role) if obj.get(OWNED)]
        shared = {obj.data: obj.data.name for obj in old if obj.data and obj.data.users > 1}
        for block in [block for obj in old for block in (obj, obj.data) if block]:
            block.name = "Replaced"
        try:
            yield
        finally:
            outliving = [data for data in shared if data.users > sum(obj.data == data for obj in old)]
            self.remove(old)
            for data in outliving:
                data.name = shared[data]

    def collection(self) -> bpy.types.Collection:
        for collection in self.scene.collection.children_recursive:
            if collection.get(OWNED):
                return collection
        collection = bpy.data.collections.new("Planetfall")
        collection[OWNED] = True
        self.scene.collection.children.link(collection)
        return collection

    def rig(self) -> Any:
        if (rig := self.find("rig")) is None:
            shot = self.shot
            rig = self.add("rig", _RIG_NAME, None)
            rig.empty_display_size = 0.01
            self.shot = shot
        return rig

    def recall(self, key: str, default: Any = None) -> Any:
        """A property of the rig, or of the scene while there is none."""
        return self._holder.get(key, default)

    def check_editable(self) -> None:
        """Raises, before anything has changed, if Planetfall should not work on this scene."""
        if problem := self.version_problem():
            raise PlanetfallError(problem)
        for role in ("rig", "site", "ship", "ecliptic", "path", "sun", "up_target"):
            self.find(role)
        for role, objects in self._roles.items():
            if role.endswith("_camera") and self.require(role).type != "CAMERA":
                raise PlanetfallError(
                    f"{objects[0].name} is marked as a camera but is none. Select it and press Unmark."
                )
            if linked := next((obj for obj in objects if obj.library), None):
                raise PlanetfallError(f"{linked.name} is linked from another file. Edit it there, or append it.")

    def version_problem(self) -> str:
        if (version := self.recall(VERSION, FORMAT_VERSION)) <= FORMAT_VERSION:
            return ""
        return f"This landing has format {version}, from a newer Planetfall, and is left as it is. Update Planetfall."

    @property
    def shot(self) -> Shot:
        holder = self._holder
        if _SHOT not in holder or self.version_problem():
            return default_shot()
        return _with_live(holder[_SHOT], *(holder.get(name) for name in _LIVE) if holder != self.scene else ())

    @shot.setter
    def shot(self, shot: Shot) -> None:
        # The scene keeps a copy, which stands in if the rig is deleted.
        for holder in (self.scene, *self.all("rig")[:1]):
            holder[_SHOT], holder[VERSION] = encode(shot), FORMAT_VERSION
        for rig in self.all("rig")[:1]:
            rig["local_up"], rig["outer"], rig["inner"] = shot.camera.local_up, *vars(shot.camera.band).values()
            rig.update_tag()

    @property
    def frame(self) -> SiteFrame | None:
        """The frame that the site's objects were built in."""
        sites = self.all("site")
        return SiteFrame(*sites[0][FRAME]) if sites and FRAME in sites[0] else None

    @property
    def _holder(self) -> Any:
        # Every field of the panel comes here, so in a large scene the usual name saves many searches.
        usual = self.scene.objects.get(_RIG_NAME)
        return usual if usual and usual.get(ROLE) == "rig" else self._roles.get("rig", [self.scene])[0]


def is_under(obj: bpy.types.Object | None, ancestor: bpy.types.Object | None) -> bool:
    """Whether `obj` is `ancestor` or descends from it."""
    while obj is not None and obj != ancestor:
        obj = obj.parent
    return obj is not None


def default_shot() -> Shot:
    """With the defaults from the add-on's preferences, where it is enabled as an add-on."""
    preferences: Any = bpy.context.preferences
    chosen = getattr(preferences.addons.get(ADDON), "preferences", None)
    live = (chosen.local_up, chosen.outer_threshold, chosen.inner_threshold) if chosen else ()
    return _with_live("{}", *live)


def encode(section: Any) -> str:
    return json.dumps(to_table(section), default=datetime.isoformat)


@lru_cache(maxsize=16)
def decode(text: str) -> Shot:
    return from_table(Shot, json.loads(text))


@lru_cache(maxsize=16)
def _with_live(text: str, local_up: bool | None = None, outer: float | None = None, inner: float | None = None) -> Shot:
    shot = decode(text)
    if local_up is None or outer is None or inner is None:
        return shot
    camera = shot.camera.with_outer(outer).with_inner(inner)
    return replace(shot, camera=replace(camera, local_up=bool(local_up)))
