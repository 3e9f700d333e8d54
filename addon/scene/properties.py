"""`scene.planetfall`: get/set views of the landing's settings, which hold nothing themselves and so never go stale.

The views are generated from the shot's sections (see `core.settings`). A setting that may be unset has a second view,
`use_<name>`, and while it is unset its own shows the value that would be used, where that is known.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

import bpy
import numpy as np
from bpy.props import (
    BoolProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)

from ..core import descent_gates
from ..core.bodies import PRESETS, BodySettings, canonical_name
from ..core.camera_settings import CameraSettings
from ..core.errors import PlanetfallError
from ..core.heightmap_settings import HeightmapSettings
from ..core.schema import Entry, checked, entries, get_value, with_value
from ..core.shot import Shot
from . import baking, building, lander, local_up_rig, markers, plan
from .landing import Landing

LAYER = "terrain.heightmaps.{}."
refusals: dict[str, str] = {}  # by scene name: why the last change was not taken, for the panel to show
RELATIVE_PATHS = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()

_UNITS = {"m": "LENGTH", "m/s": "VELOCITY", "m/s2": "ACCELERATION", "mm": "CAMERA"}
_BODIES = (*PRESETS, "custom")
_LARGEST = 2**31 - 1


def change(scene: bpy.types.Scene, edit: Callable[[Shot], Shot]) -> None:
    """A setter cannot raise, so a refusal goes to the panel and the console."""
    landing = Landing(scene)
    try:
        if problem := landing.version_problem():
            raise PlanetfallError(problem)
        before = landing.shot
        landing.shot = shot = edit(before)
    except PlanetfallError as error:
        refusals[scene.name] = str(error)
        print(f"Planetfall: {error}", file=sys.stderr)
        return
    refusals.pop(scene.name, None)
    if shot.camera.band != before.camera.band and (flown := baking.flown(landing)):
        markers.mark_thresholds(landing, flown.track, flown.frame, shot.camera.band)


def body_radius(landing: Landing) -> float:
    """Of the body that Local Up is following."""
    reading, body = local_up_rig.reading(landing), landing.shot.body
    return reading.radius if reading else body.radius or PRESETS.get(canonical_name(body.name), PRESETS["moon"]).radius


def decimal(value: float) -> float:
    """The shortest that one of Blender's float32 properties stands for."""
    return float(str(np.float32(value)))


def option(entry: Entry) -> Any:
    """An operator's property for a setting. It is unset if left alone, at Auto, or at a zero that is out of range."""
    choices = entry.spec.choices and ("auto", *entry.spec.choices)
    spec = replace(entry.spec, choices=choices, low=min(entry.spec.low, 0.0))
    return _property(replace(entry, spec=spec), options={"SKIP_SAVE"})


def chosen(entry: Entry, value: Any) -> Any:
    """What an `option` that has been set stands for."""
    if value is not None and entry.shape == "pair":
        return [decimal(v) for v in value] if any(value) else None
    return None if value in ("auto", "") or (value == 0 and entry.spec.low > 0.0) else value


def _in_effect(landing: Landing, key: str, entry: Entry) -> Any:
    """What stands in for an unset value, or None if that is not known."""
    shot, value = landing.shot, None
    if key.startswith("terrain.heightmaps."):
        facts = building.layer_facts(landing, get_value(shot, key.rpartition(".")[0]))
        value = facts.get("inferred", {}).get(entry.name)
    elif key.startswith("body.") and (shot.body.radius or canonical_name(shot.body.name) in PRESETS):
        value = getattr(shot.body.resolve(), entry.name)
    elif key == "epoch":
        value = baking.built_epoch(landing)
    elif key == "descent.frames":
        value = len(flown.track.time) if (flown := baking.flown(landing)) else shot.descent.frame_count
    elif key == "descent.hold":
        value = 0 if shot.descent.trajectory else shot.descent.hold_count
    elif key.startswith("descent."):
        with suppress(PlanetfallError):
            value = descent_gates.usual_values(shot.descent, shot.body.resolve()).get(entry.name)
    elif key == "ship.ground_contact_offset" and len(landing.all("ship")) == 1:
        value = lander.gear(landing, shot.ship).offset
    return value


def _placeholder(entry: Entry) -> Any:
    if entry.kind is datetime:
        return plan.UNDATED_FROM
    if entry.kind is str:
        return entry.spec.choices[0] if entry.spec.choices else ""
    least = entry.kind(min(max(1.0, entry.spec.low), entry.spec.high))
    return (0.0, least) if entry.shape == "pair" else least


def _to_blender(entry: Entry, value: Any) -> Any:
    if entry.spec.choices:
        return entry.spec.choices.index(value)
    if entry.kind is datetime:
        return value.strftime("%Y-%m-%d %H:%M:%S")
    return ", ".join(value) if entry.shape == "list" else value


def _from_blender(entry: Entry, value: Any) -> Any:
    if entry.spec.choices:
        return entry.spec.choices[value]
    if entry.kind is float:
        return [decimal(v) for v in value] if entry.shape == "pair" else decimal(value)
    if entry.spec.is_path and value:
        return building.locate(value)
    return value.replace(",", " ").split() if entry.shape == "list" else value


def _views(entry: Entry, prefix: str) -> dict[str, Any]:
    def key_of(group: Any) -> str:
        return prefix.format(group.id_data.planetfall.active_layer) + entry.name

    def stored(group: Any) -> Any:
        try:
            return get_value(Landing(group.id_data).shot, key_of(group))
        except IndexError:  # no layer is active
            return entry.default

    def in_effect(group: Any) -> Any:
        try:
            return _in_effect(Landing(group.id_data), key_of(group), entry)
        except IndexError:
            return None

    def shown(group: Any) -> Any:
        for source in (stored, in_effect):
            if (value := source(group)) is not None:
                return value
        return _placeholder(entry)

    def store(group: Any, value: Callable[[], Any]) -> None:
        def edit(shot: Shot) -> Shot:
            if prefix == LAYER and group.id_data.planetfall.active_layer >= len(shot.terrain.heightmaps):
                raise PlanetfallError("No heightmap layer is active. Load one, or pick one in the list.")
            new = value()
            return with_value(shot, key_of(group), None if new is None else checked(entry, new, key_of(group)))

        change(group.id_data, edit)

    views = {
        entry.name: _property(
            entry,
            get=lambda group: _to_blender(entry, shown(group)),
            set=lambda group, value: store(group, lambda: _from_blender(entry, value)),
        )
    }
    if entry.optional:
        views[f"use_{entry.name}"] = BoolProperty(
            name=f"Set {entry.spec.label}",
            description="Set this yourself, in place of the value that Planetfall works out",
            options=set(),
            get=lambda group: stored(group) is not None,
            set=lambda group, on: store(group, lambda: shown(group) if on else None),
        )
        views[f"knows_{entry.name}"] = BoolProperty(options={"HIDDEN"}, get=lambda group: in_effect(group) is not None)
    return views


def _choice_label(choice: str) -> str:
    """Units stay as they are written, and initials are capitals."""
    if len(choice) <= 3 or choice == "us-ft":
        return choice
    return choice.replace("_", " ").title().replace("Icrf", "ICRF").replace("Rgb", "RGB")


def _property(entry: Entry, **accessors: Any) -> Any:
    spec = entry.spec
    note = {"deg": " (degrees)", "h": " (hours)", "s": " (seconds)"}.get(spec.unit, "")
    common: dict[str, Any] = {"name": spec.label, "description": spec.help + note, "options": set(), **accessors}
    if entry.default is not None and entry.shape == "one":
        common["default"] = entry.default
    if spec.choices:
        items = [(c, _choice_label(c), "", k) for k, c in enumerate(spec.choices)]
        return EnumProperty(items=items, **common)
    if entry.kind is bool:
        return BoolProperty(**common)
    if entry.kind is int:
        return IntProperty(min=int(max(spec.low, -_LARGEST)), max=int(min(spec.high, _LARGEST)), **common)
    if entry.kind is not float:
        common["options"] |= RELATIVE_PATHS if spec.is_path else set()
        return StringProperty(subtype="FILE_PATH" if spec.is_path else "NONE", **common)
    digits = 4 if entry.name in ("lat", "lon", "outer", "inner", "tile_center", "scale") or spec.unit == "m" else 2
    common |= {"min": max(spec.low, -3e38), "max": min(spec.high, 3e38), "unit": _UNITS.get(spec.unit, "NONE")}
    common |= {"precision": digits, "step": 0.01 if entry.name in ("outer", "inner") else 10}
    return FloatVectorProperty(size=2, **common) if entry.shape == "pair" else FloatProperty(**common)


def _section_views(section: type, prefix: str, skip: tuple[str, ...] = ()) -> dict[str, Any]:
    plain = [entry for entry in entries(section).values() if not entry.is_section and entry.name not in skip]
    return {name: view for entry in plain for name, view in _views(entry, prefix).items()}


def _group(name: str, views: dict[str, Any]) -> Any:
    return type(f"PLANETFALL_PG_{name}", (bpy.types.PropertyGroup,), {"__annotations__": views})


def _threshold_views(edge: str) -> dict[str, Any]:
    entry = entries(CameraSettings)[edge]

    def radii(group: Any) -> float:
        return float(getattr(Landing(group.id_data).shot.camera.band, edge))

    def store(group: Any, value: float) -> None:
        value = min(max(value, entry.spec.low), entry.spec.high)
        change(group.id_data, lambda shot: with_value(shot, "camera", getattr(shot.camera, f"with_{edge}")(value)))

    def kilometres(group: Any) -> float:
        return body_radius(Landing(group.id_data)) / 1000.0

    return {
        f"{edge}_threshold": _property(entry, get=radii, set=store),
        f"{edge}_altitude": FloatProperty(
            name=f"{entry.spec.label} Altitude",
            description=f"The {edge} threshold as an altitude, in kilometres",
            options=set(),
            step=10,
            precision=2,
            get=lambda group: (radii(group) - 1.0) * kilometres(group),
            set=lambda group, value: store(group, 1.0 + value / kilometres(group)),
        ),
    }


def _body_choice() -> Any:
    def current(group: Any) -> int:
        name = canonical_name(Landing(group.id_data).shot.body.name)
        return _BODIES.index(name if name in PRESETS else "custom")

    def choose(group: Any, index: int) -> None:
        body = BodySettings(_BODIES[index]) if _BODIES[index] in PRESETS else BodySettings("Asteroid", 250_000.0)
        if index != current(group):
            change(group.id_data, lambda shot: with_value(shot, "body", body))

    items = [(name, name.title(), "", k) for k, name in enumerate(_BODIES)]
    return EnumProperty(name="Body", description="What to land on", items=items, options=set(), get=current, set=choose)


_ELSEWHERE = (
    "outer",
    "inner",
    "local_up",
    "active",
    "baked",
)  # of [camera]: on `scene.planetfall` itself, or an operator
_SECTIONS = {
    name: _group(name, _section_views(entry.kind, name + ".", _ELSEWHERE if name == "camera" else ()))
    for name, entry in entries(Shot).items()
    if entry.is_section
} | {"layer": _group("layer", _section_views(HeightmapSettings, LAYER))}
Settings = _group(
    "settings",
    _section_views(Shot, "")
    | _views(entries(CameraSettings)["local_up"], "camera.")
    | _threshold_views("outer")
    | _threshold_views("inner")
    | {name: PointerProperty(type=group) for name, group in _SECTIONS.items()}
    | {"body_choice": _body_choice(), "active_layer": IntProperty(name="Layer", min=0, options=set())},
)
CLASSES = (*_SECTIONS.values(), Settings)
