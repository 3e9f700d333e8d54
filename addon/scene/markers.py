"""Timeline markers on the thresholds, the gates and touchdown."""

import numpy as np

from ..core.frames import SiteFrame
from ..core.local_up import Thresholds
from ..core.route import Route
from ..core.settling import spans
from ..core.track import Track
from ..core.vectors import length
from .landing import OWNED, Landing

_EVENTS = ("Ignition", "High Gate", "Low Gate")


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


def _replace(landing: Landing, kind: str, marks: list[tuple[str, int]]) -> None:
    markers = landing.scene.timeline_markers
    for marker in [marker for marker in markers if marker.get(OWNED) == kind and not marker.camera]:
        markers.remove(marker)
    for name, sample in marks:
        marker = markers.new(name, frame=sample + 1)
        marker[OWNED], marker.select = kind, False
