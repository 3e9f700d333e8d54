"""Bakes the authored path into the ship, the floating origin, the cameras and the sky, all from float64."""

import json
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import numpy as np

from ..core import cameras as filming
from ..core.errors import PlanetfallError
from ..core.flight.route import Route, course_of, with_landings
from ..core.frames import SiteFrame
from ..core.local_up import blend_factor
from ..core.origin import Origin, floating_origin, resample
from ..core.settings.shot import Shot
from ..core.snap.contact import Contact
from ..core.snap.ground import Ground
from ..core.snap.settling import settle
from ..core.track import Track
from ..core.vectors import Floats, length
from . import camera_bake, cameras, lander, local_up_rig, markers, path, site
from .data import keys
from .drawn import drawn_ground
from .landing import OWNED, Landing, decode, encode, is_under
from .look import engine, sky
from .outcome import Outcome

_FLOWN, _BUILT, _EPOCH, _CONTACT = "_planetfall_flown", "_planetfall_built", "_planetfall_epoch", "_planetfall_contact"
BAKED_FROM, _KEYED = "_planetfall_baked_from", "_planetfall_keyed"


@dataclass(frozen=True)
class Flown:
    """The flight as it was last baked: sample k is frame k + 1."""

    track: Track
    frame: SiteFrame


def has_flight(landing: Landing) -> bool:
    """Whether the ship is keyed from a path, or was until it or other parts of the landing were deleted."""
    ships = landing.all("ship")
    if not ships:
        return bool(landing.all("path"))
    return keys.is_baked(ships[0]) and bool(keys.curves(ships[0], "location"))


def is_flying(landing: Landing) -> bool:
    """Whether it has a flight, and all that a bake needs."""
    whole = all(map(landing.all, ("ship", "path"))) and landing.frame and landing.recall(_FLOWN) is not None
    return bool(whole) and has_flight(landing)


def flown(landing: Landing) -> Flown | None:
    frame = landing.frame
    return Flown(path.unpack(landing.recall(_FLOWN)), frame) if frame and is_flying(landing) else None


def flown_rows(landing: Landing) -> Floats:
    """The baked flight as it is stored, for a checksum. It is Blender's own memory, so it must not be kept."""
    return np.asarray(landing.recall(_FLOWN))


def record_build(landing: Landing, shot: Shot, epoch: datetime) -> None:
    rig = landing.rig()
    rig[_BUILT], rig[_EPOCH] = encode(shot), epoch.isoformat()


def built_shot(landing: Landing) -> Shot | None:
    """The settings that the terrain and the path were made from."""
    text = landing.recall(_BUILT)
    return decode(text) if text else None


def has_invented_detail(landing: Landing) -> bool:
    built = built_shot(landing)
    return built is not None and built.terrain.synthetic_detail


def built_epoch(landing: Landing) -> datetime | None:
    text = landing.recall(_EPOCH)
    return datetime.fromisoformat(text) if text else None


def record_contact(landing: Landing, contact: Contact) -> None:
    facts = {"height": contact.height, "tilt": contact.tilt, "gaps": contact.gaps, "far": contact.is_far}
    landing.rig()[_CONTACT] = json.dumps({**facts, "position": contact.position.tolist()})


def last_contact(landing: Landing) -> dict[str, Any] | None:
    text = landing.recall(_CONTACT)
    return dict(json.loads(text)) if text else None


def bake_inputs(landing: Landing) -> str:
    """Changes whenever a bake would: with the path, the cameras that film and the settings that it reads."""
    shot, scene = landing.shot, landing.scene
    cuts = [(m.frame, cameras.camera_name(m.camera)) for m in cameras.cut_markers(scene)]
    used = [m.camera for m in cameras.cut_markers(scene)] or [scene.camera]
    own = [path.object_fingerprint(camera) for camera in used if camera and not _is_ours(camera)]
    view = replace(shot.camera, active="cockpit", cuts=())
    if not view.baked:  # these are live, or idle
        view = replace(view, local_up=True, outer=2.0, inner=1.0, roll_smoothing=0.0)
    ship = shot.ship.contact, shot.ship.ground_contact_offset
    return repr((path.fingerprint(landing), cuts or cameras.camera_name(scene.camera), own, view, ship))


def bake(
    landing: Landing, route: Route | None = None, ground: Ground | None = None, show_landing: bool = False
) -> Outcome:
    """`route` and `ground` are read from the scene unless the caller has them already.

    `show_landing` goes to the last landing if the ship is in the air at this frame.
    """
    shot, built, epoch, frame = landing.shot, built_shot(landing), built_epoch(landing), landing.frame
    if built is None or epoch is None or frame is None:
        raise PlanetfallError("The scene has no landing to bake. Press New Landing.")
    local_up_rig.check_riggable(landing)
    body = built.body.resolve()
    site.place_site(landing, body, frame)
    ship, gear = landing.require("ship"), lander.gear(landing, shot.ship)
    ground = ground or drawn_ground(landing, frame)
    route = route or _authored_route(landing, ground, gear.offset)
    track, touchdowns = settle(route.track, ground, frame, gear, shot.ship.contact)
    frames, seconds = path.frame_numbers(len(track.time)), track.time - route.touchdown

    view = filming.Filming(frame, track, course_of(route.track, frame), gear.offset, lambda p: ground.cast(p).clearance)
    camera_bake.restore(landing)
    origin = _key_cameras(landing, view, route.steady if shot.camera.steady is None else shot.camera.steady)
    keys.write(landing.require("site"), "location", origin.at + 1.0, 0.0 - origin.position)
    ship.parent, warnings = None, _keep_edited_keys(ship)
    keys.write(ship, "location", origin.at + 1.0, origin.world(track.position))
    keys.write_rotation(ship, origin.at + 1.0, resample(track.attitude, origin.at))
    ship[_KEYED] = keys.fingerprint(keys.curves(ship, *keys.POSE_PATHS))

    site.key_ecliptic(landing, body, frame, epoch, frames, seconds)
    warnings += sky.key_sky(landing, body, frame, epoch, frames, seconds)
    engine.key_engine(landing, track, frame, ground, gear.offset)
    roll_camera(landing)
    markers.mark_flight(landing, route, frame, shot.camera.band)
    path.store_track(landing.rig(), _FLOWN, track)
    landing.rig()[BAKED_FROM] = bake_inputs(landing)
    now = landing.scene.frame_current
    in_the_air = show_landing and touchdowns and not track.landed[min(max(now, 1), len(frames)) - 1]
    landing.scene.frame_set(touchdowns[-1].samples.start + 1 if in_the_air else now)

    for touchdown in touchdowns:
        warnings += contact_warnings(landing, touchdown.contact, frame)
    if not touchdowns:
        landing.rig().pop(_CONTACT, None)
        return Outcome("The ship does not land", tuple(warnings))
    record_contact(landing, touchdowns[-1].contact)
    return Outcome(touchdowns[-1].contact.summary(), tuple(dict.fromkeys(warnings)))


def roll_camera(landing: Landing) -> None:
    """By the live rig, or by keys made from it."""
    camera_bake.restore(landing)
    local_up_rig.build(landing)
    if landing.shot.camera.baked:
        camera_bake.apply(landing, landing.shot.camera.roll_smoothing)


def refit_camera(landing: Landing) -> None:
    """After a change to the ship or the body, for a cockpit camera that has been set up without a flight."""
    park_origin(landing)
    if all(map(landing.find, ("up_target", "ship", "cockpit_camera", "ecliptic"))) and local_up_rig.bodies(landing):
        camera_bake.restore(landing)
        cameras.seat_cockpit(landing, landing.shot.camera)
        roll_camera(landing)
    landing.refresh()


def contact_warnings(landing: Landing, contact: Contact, frame: SiteFrame) -> list[str]:
    shot, warnings = landing.shot, list(contact.warnings)
    distance = length(contact.position - frame.center)
    if (
        contact.height is not None
        and shot.camera.local_up
        and blend_factor(distance, frame.radius, shot.camera.band) < 1
    ):
        warnings.append(
            f"The ship lands at {distance / frame.radius:.4f} R, above the inner threshold, "
            "so its horizon is not level. Raise the thresholds."
        )
    return warnings + ([lander.NO_OFFSET] if lander.lacks_offset(landing, shot.ship) else [])


def _keep_edited_keys(ship: Any) -> list[str]:
    """Keys that the artist has put on the baked ship are set aside, not lost. Returns warnings."""
    now = keys.fingerprint(keys.curves(ship, *keys.POSE_PATHS))
    if not keys.is_baked(ship) or ship.get(_KEYED, now) == now:
        return []
    kept = ship.animation_data.action.copy()
    kept.name, kept.use_fake_user = "Edited Ship", True
    return [f"The bake replaced your keys on the ship. They are kept as the action {kept.name}. Key the Path instead."]


def park_origin(landing: Landing) -> None:
    """Stops the origin floating once the ship has lost its flight. An unkeyed ship keeps its place on the body."""
    origin, ship = landing.find("site"), landing.find("ship")
    if origin and keys.curves(origin, "location") and not has_flight(landing):
        if ship and not ship.parent and not keys.curves(ship, "location"):
            ship.location -= origin.location
        keys.remove(origin, "location")
        origin.location = (0.0, 0.0, 0.0)
        landing.refresh()


def _is_ours(camera: Any) -> bool:
    return bool(cameras.camera_name(camera) and camera.get(OWNED))


def _authored_route(landing: Landing, ground: Ground, offset: float) -> Route:
    stored = path.stored_route(landing)
    if stored is None:
        raise PlanetfallError("The landing's path is gone. Press Update Shot.")
    keyed = path.keyed_route(landing, len(stored.track.time))
    return with_landings(keyed, lambda points: ground.cast(points).clearance, offset) if keyed else stored


def _key_cameras(landing: Landing, view: filming.Filming, steady: bool) -> Origin:
    """Returns the origin that keeps whichever camera is active near the world's."""
    settings, track, frame = landing.shot.camera, view.track, view.frame
    cockpit = cameras.seat_cockpit(landing, settings)
    chase, stand = (cameras.ensure_camera(landing, name, settings) for name in ("chase", "ground"))
    landing.scene.camera = landing.scene.camera or cockpit
    eye = np.array(cockpit.location[:]) * landing.require("ship").scale[:]
    poses = filming.all_poses(view, settings, eye, steady)

    def positions(camera: Any) -> Floats:
        if _is_ours(camera):
            return poses[str(cameras.camera_name(camera))].position
        if any(is_under(camera, landing.require(role)) for role in ("site", "ship")):
            return cameras.own_camera_poses(landing, camera, track).position
        return np.zeros_like(track.position)  # it is fixed in the world, so the world must stay fixed to the ground

    active = cameras.filming_cameras(landing.scene, len(track.time))
    used = list(dict.fromkeys(active))
    origin = floating_origin(np.stack([positions(c) for c in used]), np.array([used.index(c) for c in active]))
    if cockpit.get(OWNED):
        cameras.key_cockpit(cockpit, poses["cockpit"], track, frame, steady)
    if chase.get(OWNED):
        cameras.key_chase(chase, poses["chase"], origin, frame)
    if stand.get(OWNED):
        cameras.key_ground(stand, poses["ground"], landing.require("site"), frame)
    return origin
