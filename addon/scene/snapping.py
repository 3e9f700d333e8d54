"""Snaps a ship that has no baked flight, where it stands."""

from typing import Any

import bpy
import numpy as np

from ..core.snap.contact import Contact, snap
from ..core.vectors import Floats, length
from . import baking, lander
from .data import keys
from .data.matrices import attitude_of, matrix_of, matrix_under
from .drawn import drawn_ground
from .landing import Landing
from .outcome import Outcome

_STILL = 0.01  # metres: a ship that is this near to where it was snapped is still landed


def site_pose(landing: Landing) -> tuple[Floats, Floats]:
    """The ship's position and attitude now, in site coordinates."""
    matrix = matrix_under(landing.require("ship"), landing.find("site"))
    return matrix[:3, 3], attitude_of(matrix)


def is_landed(landing: Landing) -> bool:
    contact = baking.last_contact(landing)
    if contact is None or not landing.all("ship"):
        return False
    return bool(
        length(site_pose(landing)[0] - contact["position"]) < _STILL + 1e-6 * length(np.array(contact["position"]))
    )


def snap_in_place(landing: Landing) -> Outcome:
    ship, frame, settings = landing.require("ship"), landing.frame, landing.shot.ship
    position, attitude = site_pose(landing)
    if frame is None:
        return Outcome(Contact(position, attitude).summary())
    gear = lander.gear(landing, settings)
    contact = snap(drawn_ground(landing, frame), frame, position, attitude, gear, settings.contact)
    if contact.height is None:
        return Outcome(contact.summary())
    baking.park_origin(landing)
    place(ship, landing.require("site"), contact.position, contact.attitude)
    landing.refresh()
    baking.record_contact(landing, contact)
    return Outcome(contact.summary(), tuple(baking.contact_warnings(landing, contact, frame)))


def place(ship: Any, site: bpy.types.Object, position: Floats, attitude: Floats) -> None:
    """At a pose in site coordinates. A ship with keys of its own gets one at this frame, or the move would not last."""
    from mathutils import Matrix, Quaternion

    to_parent = matrix_under(site, ship.parent)
    if ship.parent:
        to_parent = np.linalg.solve(matrix_of(ship.matrix_parent_inverse), to_parent)
    turn = Matrix(to_parent.tolist()).to_quaternion() @ Quaternion(attitude.tolist())
    ship.matrix_basis = Matrix.LocRotScale((to_parent @ [*position, 1.0])[:3].tolist(), turn, ship.scale)
    for data_path in {curve.data_path for curve in keys.curves(ship, *keys.POSE_PATHS)}:
        ship.keyframe_insert(data_path)
