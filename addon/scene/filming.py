"""Setting up, baking, switching and cutting between the cameras."""

from dataclasses import replace

import numpy as np

from ..core.errors import PlanetfallError
from ..core.frames import SiteFrame
from ..core.settings.schema import with_value
from . import baking, camera_bake, cameras, local_up_rig, site
from .landing import Landing
from .outcome import Outcome
from .plan import epoch_of
from .ship_steps import after_ship_change


def setup_camera(landing: Landing) -> Outcome:
    landing.require("ship")
    local_up_rig.check_riggable(landing)
    landing.shot = with_value(landing.shot, "camera.baked", False)
    camera_bake.restore(landing)
    if baking.is_flying(landing):
        return switch_camera(landing, "cockpit")
    baking.park_origin(landing)
    shot = landing.shot
    if not local_up_rig.bodies(landing) or (site.site_body(landing) and not baking.built_shot(landing)):
        built = baking.built_shot(landing)
        body, epoch = (built or shot).body.resolve(), epoch_of(built or shot)
        frame = (built and landing.frame) or SiteFrame(shot.site.lat, shot.site.lon, body.radius)
        site.place_site(landing, body, frame)
        site.key_ecliptic(landing, body, frame, epoch, np.ones(1), np.zeros(1))
    landing.rig()
    landing.ensure("ecliptic", "Ecliptic")
    landing.scene.camera = camera = cameras.seat_cockpit(landing, shot.camera)
    local_up_rig.build(landing)
    landing.refresh()
    return Outcome(f"{camera.name} is the scene camera, rolled by Local Up")


def bake_camera(landing: Landing, baked: bool, smoothing: float | None = None) -> Outcome:
    """Or, with `baked` off, goes back to the live rig."""
    for role in ("ship", "cockpit_camera", "up_target", "ecliptic"):
        landing.require(role)
    if not local_up_rig.bodies(landing):
        raise PlanetfallError("The scene has no body for Local Up to follow. Press Set Up Camera.")
    local_up_rig.check_riggable(landing)
    camera = landing.shot.camera
    camera = replace(camera, baked=baked, roll_smoothing=camera.roll_smoothing if smoothing is None else smoothing)
    landing.shot = replace(landing.shot, camera=camera)
    summary = "The cockpit camera's roll is plain keys" if baked else "The cockpit camera is live again"
    return after_ship_change(landing, summary, baking.is_flying(landing), landed=False)


def switch_camera(landing: Landing, name: str) -> Outcome:
    """For the whole shot, or where it has cuts, from this frame to the next cut."""
    if not baking.is_flying(landing):
        raise PlanetfallError("The scene has no flight to film. Press New Landing.")
    if cameras.cut_markers(landing.scene):
        return cut_to(landing, name)
    landing.scene.camera = cameras.ensure_camera(landing, name, landing.shot.camera)
    landing.shot = with_value(landing.shot, "camera.active", name)
    return Outcome(f"Filming with the {name} camera", baking.bake(landing).warnings)


def clear_cuts(landing: Landing) -> Outcome:
    """The camera that films this frame then films the whole shot."""
    scene, markers = landing.scene, cameras.cut_markers(landing.scene)
    if not markers:
        raise PlanetfallError("The shot has no cuts. Make one with Cut Here.")
    camera = cameras.filming_cameras(scene, max(scene.frame_current, 1))[-1]
    for marker in markers:
        scene.timeline_markers.remove(marker)
    scene.camera, settings = camera, landing.shot.camera
    settings = replace(settings, active=cameras.camera_name(camera) or settings.active, cuts=())
    landing.shot = replace(landing.shot, camera=settings)
    warnings = baking.bake(landing).warnings if baking.is_flying(landing) else ()
    return Outcome(f"{camera.name} films the whole shot", warnings)


def cut_to(landing: Landing, name: str) -> Outcome:
    if not baking.is_flying(landing):
        raise PlanetfallError("The scene has no flight to film. Press New Landing.")
    scene, frame = landing.scene, landing.scene.frame_current
    if not cameras.cut_markers(scene) and scene.camera:
        scene.timeline_markers.new(
            (cameras.camera_name(scene.camera) or "Start").title(), frame=1
        ).camera = scene.camera
    for marker in [marker for marker in cameras.cut_markers(scene) if marker.frame == frame]:
        scene.timeline_markers.remove(marker)
    scene.timeline_markers.new(name.title(), frame=frame).camera = cameras.ensure_camera(
        landing, name, landing.shot.camera
    )
    return Outcome(f"Cut to the {name} camera at frame {frame}", baking.bake(landing).warnings)
