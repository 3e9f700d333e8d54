"""The objects that a model's parts lean on, such as a rig, a mirror's centre or a cutter, which must fly with them."""

from collections.abc import Iterable
from typing import Any

import bpy
from bpy.types import ID, Collection, Object

from ..store.names import OWNED

_AIMS = ("object", "target", "mirror_object", "offset_object")
_LINKS = ("OBJECT", "NODETREE", "CURVE", "KEY")  # the data-blocks through which one object can use another


def aims_of(stack: Iterable[Any]) -> list[Object]:
    """The objects that some modifiers or constraints name."""
    return [aim for each in stack for name in _AIMS if isinstance(aim := getattr(each, name, None), Object)]


def needed_by(objects: set[Object], blocks: list[ID]) -> list[Object]:
    """The other objects among `blocks` that these use, at any remove, but for those that they only instance."""
    links = [block for block in blocks if block.id_type in _LINKS]
    users, found = bpy.data.user_map(subset=[*links, *cutters_in(blocks)]), set[ID](objects)
    while more := {block for block, by in users.items() if block not in found and not found.isdisjoint(by)}:
        found |= more
    return [block for block in links if isinstance(block, Object) and block in found and block not in objects]


def cutters_in(blocks: list[ID]) -> set[Collection]:
    """The collections that Boolean modifiers cut with."""
    modifiers: list[Any] = [each for obj in blocks if isinstance(obj, Object) for each in obj.modifiers]
    return {each.collection for each in modifiers if each.type == "BOOLEAN" and each.collection}


def stray_warnings(ship: Object) -> list[str]:
    """Warns of a part that would not keep its place in a ship that moves. One that only looks at something may."""
    family = dict.fromkeys(ship.children_recursive)
    for part in [obj for obj in family if obj.type != "CAMERA" and not (obj.get(OWNED) or obj.hide_render)]:
        constraints = [
            each for each in part.constraints if each.enabled and each.influence and "TRACK" not in each.type
        ]
        if any(each.type == "CHILD_OF" and aims_of([each]) for each in constraints):
            return [f"{part.name} has a Child Of constraint, so it moves twice with the ship. Parent it instead."]
        for aim in [aim for aim in aims_of([*part.modifiers, *constraints]) if aim != ship and aim not in family]:
            return [f"{part.name} depends on {aim.name}, which does not fly with it. Make that part of the lander."]
    return []
