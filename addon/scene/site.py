"""The empties that stand for the site, the body's centre and the ecliptic."""

from dataclasses import astuple
from datetime import datetime

import bpy

from ..core.bodies import Body
from ..core.ephemeris import ecliptic_to_body
from ..core.frames import SiteFrame
from ..core.vectors import Floats, quaternion_from_matrix
from .data import keys
from .landing import FRAME, OWNED, RADIUS, Landing


def place_site(landing: Landing, body: Body, frame: SiteFrame) -> None:
    landing.rig()
    site = landing.ensure("site", "Site")
    site[FRAME] = [float(value) for value in astuple(frame)]
    site.lock_location = site.lock_rotation = site.lock_scale = (True, True, True)
    site.rotation_euler, site.scale = (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)
    center = site_body(landing) or landing.add("body_center", "Body Center", None)
    center.parent, center.location, center[RADIUS] = site, frame.center.tolist(), body.radius
    center.update_tag()


def site_body(landing: Landing) -> bpy.types.Object | None:
    """The body that the site is on, as against any that the artist has marked."""
    return next((body for body in landing.all("body_center") if body.get(OWNED)), None)


def key_ecliptic(
    landing: Landing, body: Body, frame: SiteFrame, epoch: datetime, frames: Floats, seconds: Floats
) -> None:
    """`seconds` count from the epoch. An ecliptic that the artist has marked stays as it is."""
    ecliptic = landing.ensure("ecliptic", "Ecliptic")
    if ecliptic.get(OWNED):
        ecliptic.parent, ecliptic.empty_display_type = landing.require("site"), "SINGLE_ARROW"
        ecliptic.empty_display_size = 0.01
        attitude = quaternion_from_matrix(frame.axes @ ecliptic_to_body(body, epoch, seconds))
        keys.write_rotation(ecliptic, frames, attitude)
