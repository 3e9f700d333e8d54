"""Timeline markers on the thresholds, the gates and touchdown."""

import json

import bpy
import numpy as np

from ..core.arrays import spans
from ..core.flight.route import Route
from ..core.frames import SiteFrame
from ..core.local_up import Thresholds
from ..core.track import Track
from ..core.vectors import length
from .landing import Landing

_EVENTS = ("De-orbit", "Ignition", "High Gate", "Low Gate")


def mark_flight(landing: Landing, route: Route, frame: SiteFrame, band: Thresholds) -> None:
    time, landed = route.track.time, route.track.landed
    marks = [(name, int(np.argmax(time >= at - 1e-6))) for name, at in route.events.items() if name in _EVENTS]
    marks += [("Touchdown", span.start) for span in spans(landed) if span.start]
    marks += [("Lift-off", span.stop) for span in spans(landed) if span.stop < len(landed)]
    _replace(landing, "flight", marks)
    mark_thresholds(landing, route.track, frame, band)


def mark_thresholds(landing: Landing, track: Track, frame: SiteFrame, band: Thresholds) -> None:
    """On the first frame inside each."""
    radii = length(track.position - frame.center) / frame.radius
    crossings = {"Outer": spans(radii < band.outer), "Inner": spans(radii <= band.inner)}
    _replace(landing, "band", [(name, s.start) for name, inside in crossings.items() for s in inside[:8] if s.start])


def names_by_frame(scene: bpy.types.Scene) -> dict[int, str]:
    """Of all the scene's markers. An event hides a cut on the same frame, and the first camera is no cut."""
    names: dict[int, str] = {}
    for marker in sorted(scene.timeline_markers, key=lambda marker: (marker.camera is not None, marker.frame)):
        if marker.camera is None or marker.frame > scene.frame_start:
            names.setdefault(marker.frame, f"Cut to {marker.name}" if marker.camera else marker.name)
    return names


def _replace(landing: Landing, kind: str, marks: list[tuple[str, int]]) -> None:
    """Markers take no custom properties, so ours are known by the names and frames that they were given."""
    markers, rig, key = landing.scene.timeline_markers, landing.rig(), f"_planetfall_{kind}_markers"
    wanted = [[name, sample + 1] for name, sample in marks]
    ours = json.loads(rig.get(key, "[]")) + wanted
    for marker in [marker for marker in markers if [marker.name, marker.frame] in ours and not marker.camera]:
        markers.remove(marker)
    for name, sample in marks:
        markers.new(name, frame=sample + 1).select = False
    rig[key] = json.dumps(wanted)
