"""A lander's linked data. A linked object cannot be parented, and an override loses new properties when it is saved."""

from pathlib import PureWindowsPath
from typing import Any

import bpy
from bpy.types import Object

from ..store.landing import Landing


def make_local(blocks: list[Any]) -> None:
    """Puts local data in the place of the linked and overridden among `blocks`, which nothing else may use."""
    for block in [block for block in blocks if block.override_library and not block.library]:
        block.make_local(clear_liboverride=True)
    linked = [b for b in blocks if b.library and not b.is_missing and b.id_type not in ("KEY", "LIBRARY", "SCENE")]
    for block, copy in [(block, block.copy()) for block in linked]:  # `make_local` skips what linked data uses
        block.user_remap(copy.make_local(clear_liboverride=True))


def lacking(model: str, blocks: set[Any]) -> list[str]:
    """Warns of linked data that could not be read."""
    lost = sorted((PureWindowsPath(b.library.filepath).name, b.name) for b in blocks if b.library and b.is_missing)
    return [
        f"{model} lacks its part {name}: {library} is missing, or has it no longer. Put that file in the model's "
        "folder, by Unpack Linked Libraries if it is packed, or link the part again."
        for library, name in lost[:1]
    ]


def instance_of(landing: Landing, tops: list[Object]) -> Object:
    """Moves linked objects from the scene's own collections into an instance."""
    collection, instance = bpy.data.collections.new(tops[0].name), _empty(landing, tops[0].name)
    for obj in [obj for top in tops for obj in (top, *top.children_recursive)]:
        for home in [home for home in obj.users_collection if not home.library]:
            home.objects.unlink(obj)
        collection.objects.link(obj)
    for home in (landing.scene.collection, *landing.scene.collection.children_recursive):
        for child in [c for c in home.children if c.library and not home.library and set(c.all_objects) & set(tops)]:
            home.children.unlink(child)
    instance.instance_type, instance.instance_collection = "COLLECTION", collection
    return instance


def holder_of(landing: Landing, places: dict[Object, Any]) -> Object:
    """Hangs overrides from a local empty, which can be marked for them."""
    holder = _empty(landing, "Lander")
    for top, place in places.items():
        top.parent, top.matrix_parent_inverse = holder, place.T.tolist()
    return holder


def markable(landing: Landing, empty: Object) -> Object:
    """The empty, or for an override a local one that hangs from it."""
    if not empty.override_library:
        return empty
    (child := _empty(landing, empty.name)).parent = empty
    return child


def _empty(landing: Landing, name: str) -> Object:
    landing.collection().objects.link(empty := bpy.data.objects.new(name, None))
    return empty
