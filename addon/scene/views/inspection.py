"""What the Game View and the slope map share: they stand in for the shot's ground, in the viewport alone.

A view's objects are children of the site that never render. What they stand in for is hidden by its eye icon, which no
render, snap or bake looks at. Each hidden object carries a mark, and the scene a record of the view, so that leaving
works after a save, an undo, or the deletion of the view's objects by hand.
"""

import json
from dataclasses import astuple, dataclass
from typing import Any

import bpy
import numpy as np

from ...core.arrays import spans
from ...core.drawing.legends import linear
from ...core.errors import PlanetfallError
from ...core.frames import SiteFrame
from ...core.vectors import Z_AXIS, Floats, floats, multiply, quaternion_between, rotate
from .. import baking, lander, snapping
from ..data.meshes import set_attribute
from ..landing import Landing

RECORD = "planetfall_view"
ROLES = ("game_ground", "game_triangles", "game_ship", "game_ghost", "slope_map")
GROUND_ROLES = ("terrain", "rocks")
_HIDDEN = "_planetfall_hidden_in"


@dataclass(frozen=True)
class Stance:
    """Where the ship comes to rest, or the site if it does not; in site coordinates."""

    position: Floats
    upright: Floats  # its attitude without the tilt: about the site's own up
    frames: range  # on which it stands there


def site_frame(landing: Landing) -> SiteFrame:
    if landing.frame is None or baking.built_shot(landing) is None:
        raise PlanetfallError("The scene has no terrain. Press New Landing.")
    return landing.frame


def stance(landing: Landing) -> Stance:
    now = landing.scene.frame_current
    position, frames = np.zeros(3), range(now, now + 1)
    if flown := baking.flown(landing):
        landings = spans(flown.track.landed)
        last = landings[-1] if landings else slice(len(flown.track.time) - 1, len(flown.track.time))
        attitude, frames = flown.track.attitude[last.start], range(last.start + 1, last.stop + 1)
        position = flown.track.position[last.start] if landings else position
    else:
        position, attitude = snapping.site_pose(landing)
    return Stance(position, multiply(quaternion_between(rotate(attitude, Z_AXIS), Z_AXIS), attitude), frames)


def upright_pads(landing: Landing) -> Floats:
    """From the ship's origin, in site axes, at the heading that it lands with."""
    pads = lander.gear(landing, landing.shot.ship).pads
    if len(pads) < 3:
        raise PlanetfallError("The ship has fewer than three foot pads, so it has no tilt. Press Measure to find them.")
    return rotate(stance(landing).upright, pads)


def record(scene: bpy.types.Scene) -> dict[str, Any]:
    """What is known of the view that is showing; empty if none is."""
    return dict(json.loads(scene.get(RECORD, "{}")))


def is_stale(landing: Landing) -> bool:
    """Cheap enough for a panel."""
    shown = record(landing.scene)
    return bool(shown) and (shown["made_from"] != _made_from(landing, shown["kind"]) or not _objects(landing))


def enter(landing: Landing, facts: dict[str, Any], hidden: list[Any]) -> None:
    """Replaces any view with an empty one, and goes to a frame on which the ship has landed."""
    scene, frames = landing.scene, stance(landing).frames
    before = record(scene).get("frame_before", scene.frame_current)
    _clear(landing)
    layer: Any = bpy.context.view_layer if bpy.context.scene == scene else scene.view_layers[0]
    layer.update()
    for obj in hidden:
        if layer.objects.get(obj.name) == obj and not obj.hide_get(view_layer=layer):
            obj[_HIDDEN] = {"layer": layer.name, "selected": obj.select_get(view_layer=layer)}
            obj.hide_set(True, view_layer=layer)
    scene[RECORD] = json.dumps({**facts, "frame_before": before, "made_from": _made_from(landing, facts["kind"])})
    if scene.frame_current not in frames:
        scene.frame_set(frames[-1])


def leave(landing: Landing) -> None:
    scene = landing.scene
    before = record(scene).get("frame_before", scene.frame_current)
    _clear(landing)
    scene.pop(RECORD, None)
    if before != scene.frame_current:
        scene.frame_set(before)


def add(landing: Landing, role: str, name: str, mesh: bpy.types.Mesh) -> Any:
    obj = landing.add(role, name, mesh, landing.require("site"))
    obj.hide_render = obj.hide_select = True
    return obj


def paint(mesh: Any, colors: Floats) -> None:
    """With an sRGB colour for each vertex."""
    set_attribute(mesh, "Color", "FLOAT_COLOR", "POINT", np.column_stack([linear(colors), np.ones(len(colors))]))
    mesh.color_attributes.active_color_name = mesh.color_attributes.default_color_name = "Color"


def with_roles(landing: Landing, *roles: str) -> list[Any]:
    return [obj for role in roles for obj in landing.all(role)]


def _objects(landing: Landing) -> list[Any]:
    return with_roles(landing, *ROLES)


def _made_from(landing: Landing, kind: str) -> str:
    built, contact, frame = baking.built_shot(landing), baking.last_contact(landing), landing.frame
    place = floats(contact["position"] if contact else ()).round(2).tolist()
    limit = landing.shot.check.max_tilt if kind == "slope" else None
    return repr((frame and astuple(frame), built and (built.body, built.terrain), place, limit))


def _clear(landing: Landing) -> None:
    landing.remove(_objects(landing))
    layers: Any = landing.scene.view_layers
    for obj in [obj for obj in landing.scene.objects if obj.get(_HIDDEN)]:
        mark = obj[_HIDDEN].to_dict()
        del obj[_HIDDEN]
        for layer in [layers[mark["layer"]]] if mark["layer"] in layers else layers:
            layer.update()
            if layer.objects.get(obj.name) == obj:
                obj.hide_set(False, view_layer=layer)
                obj.select_set(bool(mark["selected"]), view_layer=layer)
