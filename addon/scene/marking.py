"""Gives the artist's own objects a part in the landing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import bpy
import numpy as np

from ..core.errors import PlanetfallError
from ..core.vectors import floats
from . import baking, building, camera_bake, local_up_rig, path, routing
from .landing import OWNED, RADIUS, ROLE, Landing, is_under
from .outcome import Outcome

MARKABLE = {"ship": "Ship", "cockpit_camera": "Cockpit Camera", "body_center": "Body", "ecliptic": "Ecliptic"}


def mark(landing: Landing, obj: bpy.types.Object, role: str, radius: float) -> Outcome:
    """Whatever had the role loses it, but for bodies, of which there may be several."""
    if obj.get(OWNED):
        raise PlanetfallError(f"{obj.name} is one of Planetfall's own objects. Select one of yours.")
    if role == "cockpit_camera" and obj.type != "CAMERA":
        raise PlanetfallError(f"{obj.name} is not a camera. Select one.")
    if role == "body_center" and len({obj, *landing.all(role)}) > local_up_rig.MOST_BODIES:
        raise PlanetfallError(f"Local Up takes up to {local_up_rig.MOST_BODIES} bodies. Unmark one first.")
    camera_bake.restore(landing)
    if role == "body_center":
        obj[RADIUS] = radius or max(obj.dimensions[:]) / 2.0 or 1.0
    else:
        for other in landing.all(role):
            del other[ROLE]
    obj[ROLE] = role
    _rewire(landing)
    return Outcome(f"{obj.name} is now {'a' if role == 'body_center' else 'the'} {MARKABLE[role].lower()}")


def unmark(landing: Landing, obj: bpy.types.Object) -> Outcome:
    if problem := landing.version_problem():
        raise PlanetfallError(problem)
    if obj.pop(ROLE, None) is None:
        raise PlanetfallError(f"{obj.name} has no part in the landing. Select a marked object.")
    obj.pop(OWNED, None)
    _rewire(landing)
    return Outcome(f"{obj.name} has no part in the landing now")


def set_reference_body(landing: Landing, name: str) -> Outcome:
    """With no name, Local Up goes by the nearest body."""
    body = next((body for body in landing.all("body_center") if body.name == name), None)
    if name and body is None:
        raise PlanetfallError(f"{name} is not a body. Mark it as one first.")
    if body:
        landing.rig()[local_up_rig.REFERENCE] = body
    else:
        landing.rig().pop(local_up_rig.REFERENCE, None)
    _rewire(landing)
    return Outcome(f"Local Up follows {name or 'the nearest body'}")


def attach_to_ground(landing: Landing, objects: Sequence[Any]) -> Outcome:
    """Parents them to the site, where they stand now."""
    site = landing.require("site")
    props = [obj for obj in objects if not obj.get(OWNED) and obj.get(ROLE) != "ship" and obj.parent not in objects]
    if not props:
        raise PlanetfallError("None of your own objects is selected. Select the props to attach.")
    for obj in props:
        if not is_under(obj, site):
            world = obj.matrix_world.copy()
            obj.parent = site
            obj.matrix_parent_inverse = site.matrix_world.inverted() @ world @ obj.matrix_basis.inverted_safe()
    landing.refresh()
    return Outcome(f"Attached {len(props)} to the ground")


def follow(landing: Landing, obj: Any) -> "building.Build":
    """Makes a curve, or an object with keys, the path."""
    if obj.get(OWNED) or is_under(obj, landing.find("ship")):
        raise PlanetfallError(f"{obj.name} is part of the landing. Select a curve, or an object with keys of yours.")
    if obj.type != "CURVE" and not (obj.animation_data or obj.constraints):
        raise PlanetfallError(f"{obj.name} is not a curve and does not move. Select a curve, or give it keys.")
    shot, site = building.current_shot(landing), landing.require("site")
    # Until it is attached, the object stands in the floating world.
    shift = np.zeros(3) if is_under(obj, site) else -floats(site.location[:])
    if obj.type == "CURVE":
        authored = routing.Authored(curve=path.curve_points(landing, obj, shift))
    else:
        authored = routing.Authored(keys=path.followed_route(landing, obj, shot.descent.frame_count, shift))

    def adopt(landing: Landing) -> list[str]:
        attach_to_ground(landing, [obj])
        warnings = path.release(landing)
        landing.rig()[path.FOLLOW] = obj
        return warnings

    build = building.prepare(landing, shot, flight=True, fresh=True)
    return replace(build, request=replace(build.request, authored=authored), fresh=False, before=adopt)


def _rewire(landing: Landing) -> None:
    """Keeps a camera that has been set up in step with the roles."""
    landing.rescan()
    local_up_rig.release(landing)
    with suppress(PlanetfallError):  # the roles are half-way to being sorted out; Set Up Camera will say what is wrong
        if not baking.is_flying(landing):
            baking.refit_camera(landing)
        elif landing.find("cockpit_camera"):
            baking.roll_camera(landing)
