"""The ship: imports its model under the `ship` empty, and says what it stands on and where the pilot sits."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core.errors import PlanetfallError
from ..core.settings.shot import ShipSettings
from ..core.snap.contact import Gear
from ..core.snap.footing import measure_gear
from ..core.vectors import Floats, floats
from ..formats.files import stamp
from ..formats.glb import BUILT_IN_LANDER, OFFSET_KEY, read_contact_offset
from .data.calls import quiet_log, reason, watch_data
from .data.matrices import matrix_under, transformed
from .data.meshes import positions_of
from .landing import OWNED, ROLE, Landing, is_under
from .path import logged_offset

MODEL = "planetfall_model"  # on the ship: its file. On an object: that it came from that file
NO_OFFSET = "The ship has no ground contact offset, so it is 0. Press Measure (in a shot file: ship.measure = true)."
_STAMP = "_planetfall_model_stamp"
_MARKERS = {"foot_pad": r"foot.?pad", "pilot_eye": r"pilot.?eye", "nozzle": r"nozzle"}
_IMPORTED = {"MESH": "meshes"} | {
    kind: f"{kind.lower()}s"
    for kind in ("OBJECT", "MATERIAL", "IMAGE", "ACTION", "CAMERA", "LIGHT", "ARMATURE", "COLLECTION")
}


def model_path(settings: ShipSettings) -> Path:
    return Path(settings.model) if settings.model else BUILT_IN_LANDER


def has_model(landing: Landing, settings: ShipSettings, latest: bool) -> bool:
    """Whether the scene's ship will do: it is the artist's own object, or holds the model that `settings` name, and
    with `latest`, as its file is now."""
    ship = landing.find("ship")
    if ship is None or not ship.get(OWNED):
        return ship is not None
    if latest and settings.model and (file := Path(settings.model)).is_file() and ship.get(_STAMP) != stamp(file):
        return False
    return ship.get(MODEL) == (settings.model or "") and any(MODEL in obj for obj in ship.children)


def import_model(landing: Landing, settings: ShipSettings) -> None:
    """Replaces the model. The `ship` empty stays, with its keys and whatever the artist has put on it."""
    path = model_path(settings)
    offset = read_contact_offset(path)
    blocks = _import(landing.scene, path)

    ship = landing.find("ship")
    if ship is None:  # deleting the empty leaves its model behind
        landing.remove([obj for obj in landing.collection().objects if obj.get(MODEL) is True and obj not in blocks])
    if ship and not ship.get(OWNED):
        del ship[ROLE]
        landing.rescan()
    ship = landing.ensure("ship", "Ship")
    ship.rotation_mode = "QUATERNION"
    _remove(landing, [obj for obj in ship.children_recursive if MODEL in obj], ship)
    for block in blocks:  # the old model had their names
        if (name := re.sub(r"\.\d{3}$", "", block.name)) not in getattr(bpy.data, _IMPORTED[block.id_type]):
            block.name = name
        if isinstance(block, bpy.types.Object):
            _adopt(landing, block, ship)
    ship[MODEL], ship[_STAMP] = settings.model or "", stamp(path)
    ship.pop(OFFSET_KEY, None)
    if offset is not None:
        ship[OFFSET_KEY] = offset
    landing.rescan()
    if settings.measure:
        measure(landing)


def measure(landing: Landing) -> Gear:
    """Sets the ship's offset, and its pads if it has none, from its geometry."""
    ship = landing.require("ship")
    vertices = ship_vertices(ship)
    if not len(vertices):
        raise PlanetfallError(f"{ship.name} has no mesh to measure. Type the offset instead.")
    measured = measure_gear(vertices)
    ship[OFFSET_KEY] = measured.offset
    if len(_markers(landing, "foot_pad")) < 3:
        for pad in measured.pads:
            marker = landing.add("foot_pad", "Foot Pad", None, ship)
            marker.location, marker.empty_display_size, marker[MODEL] = pad.tolist(), 0.3, True
    return measured


def gear(landing: Landing, settings: ShipSettings) -> Gear:
    """In metres, so the model's own figures grow with the ship's scale."""
    ship = landing.require("ship")
    scale = floats(ship.scale[:])
    pads = floats([matrix_under(pad, ship)[:3, 3] for pad in _markers(landing, "foot_pad")]).reshape(-1, 3)
    given = _given_offset(landing, settings)
    return Gear(own_offset(landing) if given is None else given, pads * scale)


def own_offset(landing: Landing) -> float:
    """The ship's, whatever the settings or a flight log say."""
    ship = landing.require("ship")
    return float(ship.get(OFFSET_KEY, 0.0) * ship.scale[2])


def _given_offset(landing: Landing, settings: ShipSettings) -> float | None:
    return logged_offset(landing) if settings.ground_contact_offset is None else settings.ground_contact_offset


def lacks_offset(landing: Landing, settings: ShipSettings) -> bool:
    return _given_offset(landing, settings) is None and any(OFFSET_KEY not in ship for ship in landing.all("ship"))


def pilot_eye(landing: Landing) -> Floats:
    """In the ship's axes. A model that marks none gets a seat just ahead of its front, where nothing is in the way."""
    ship = landing.require("ship")
    for eye in _markers(landing, "pilot_eye"):
        return matrix_under(eye, ship)[:3, 3]
    if not len(vertices := ship_vertices(ship)):
        return np.zeros(3)
    low, high = vertices.min(axis=0), vertices.max(axis=0)
    return floats([(low[0] + high[0]) / 2.0, low[1] - 0.05, 0.25 * low[2] + 0.75 * high[2]])


def nozzle(landing: Landing, offset: float) -> Floats:
    """In the ship's axes. A model that marks none is taken to have one a little above its pads."""
    marked = [matrix_under(obj, landing.require("ship"))[:3, 3] for obj in _markers(landing, "nozzle")]
    return marked[0] if marked else floats([0.0, 0.0, -0.85 * offset])


def ship_vertices(ship: bpy.types.Object) -> Floats:
    """In the ship's axes, with modifiers."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    meshes = [obj for obj in (ship, *ship.children_recursive) if obj.type == "MESH" and not obj.hide_render]
    found = [transformed(positions_of(obj.evaluated_get(depsgraph).data), matrix_under(obj, ship)) for obj in meshes]
    return floats(np.concatenate([np.zeros((0, 3)), *found]))


def _markers(landing: Landing, role: str) -> list[bpy.types.Object]:
    ship = landing.require("ship")
    return sorted((obj for obj in landing.all(role) if is_under(obj, ship)), key=lambda obj: obj.name)


def _import(scene: Any, path: Path) -> list[Any]:
    """Returns every data-block that came in."""
    made, problem = watch_data(), "it has no mesh"
    try:
        with _for_import(scene), quiet_log():
            bpy.ops.import_scene.gltf(filepath=str(path))
    except (RuntimeError, AttributeError) as error:
        problem = reason(error)
    else:
        blocks = [block for block in made() if block.id_type in _IMPORTED]
        if any(block.id_type == "MESH" for block in blocks):
            return blocks
    bpy.data.batch_remove(made())
    raise PlanetfallError(f"{path.name} cannot be imported: {problem}. Export the model again as glTF Binary (.glb).")


@contextmanager
def _for_import(scene: Any) -> Iterator[None]:
    """The importer divides by the unit scale, and changes the selection."""
    layer: Any = bpy.context.view_layer
    scale, active, selected = scene.unit_settings.scale_length, layer.objects.active, list(layer.objects.selected)
    scene.unit_settings.scale_length = 1.0
    try:
        yield
    finally:
        scene.unit_settings.scale_length, layer.objects.active = scale, active
        for obj in filter(None, layer.objects):
            obj.select_set(obj in selected)


def _adopt(landing: Landing, obj: bpy.types.Object, ship: bpy.types.Object) -> None:
    for key in [key for key in obj.keys() if "planetfall" in key]:  # noqa: SIM118  (an object is not iterable)
        del obj[key]
    obj[MODEL] = True
    # The importer keeps bone shapes in a hidden collection of its own.
    if not any(c.hide_render and c != bpy.context.collection for c in obj.users_collection):
        for collection in obj.users_collection:
            collection.objects.unlink(obj)
        landing.collection().objects.link(obj)
    obj.parent = obj.parent or ship
    if obj.type == "EMPTY":
        obj.empty_display_size = 0.3
        for role, name in _MARKERS.items():
            if not obj.children and re.match(name, obj.name, re.IGNORECASE):
                obj[ROLE] = role


def _remove(landing: Landing, objects: list[Any], ship: bpy.types.Object) -> None:
    """With the data that only they use. Anything of the artist's that hung from them now hangs from the ship."""
    for child in [child for obj in objects for child in obj.children if child not in objects]:
        matrix = matrix_under(child, ship)
        child.parent = ship
        child.matrix_parent_inverse.identity()
        child.matrix_basis = matrix.T.tolist()
    meshes = {obj.data for obj in objects if obj.data}
    materials = {m for mesh in meshes for m in getattr(mesh, "materials", ()) if m}
    images = {n.image for m in materials if m.node_tree for n in m.node_tree.nodes if getattr(n, "image", None)}
    landing.remove(objects)
    for blocks in (materials, images):
        bpy.data.batch_remove([block for block in blocks if not block.users])
