"""Screen time: an F-curve on the path that says how much of the flight has passed at each frame, 100 at touchdown."""

from typing import Any

import numpy as np

from ..core.flight.route import Route
from ..core.vectors import Floats
from .data import keys

NAME = "flight_percent"
PATH = f'["{NAME}"]'
_WRITTEN, _FRAMES = "_planetfall_timing", "_planetfall_timing_frames"


def is_edited(path: Any) -> bool:
    found = keys.curves(path, PATH) if path else []
    return bool(found and len(found[0].keyframe_points) > 1 and keys.fingerprint(found) != path.get(_WRITTEN))


def edited_percent(path: Any, count: int) -> Floats | None:
    """At each frame, stretched if the shot's length has changed. None while the curve is Planetfall's own."""
    if not is_edited(path):
        return None
    percent = keys.sample(keys.curves(path, PATH)[0], np.linspace(1.0, path.get(_FRAMES, count), count))
    return np.where(np.abs(percent - 100.0) < 2e-5, 100.0, percent)


def reset(path: Any) -> None:
    keys.remove(path, PATH)


def write(path: Any, route: Route, count: int) -> None:
    """An edited curve is kept, and stretched to `count` frames."""
    if is_edited(path):
        stretch = (count - 1) / (path.get(_FRAMES, count) - 1)
        for key in keys.curves(path, PATH)[0].keyframe_points if stretch != 1.0 else ():
            for point in (key.handle_left, key.co, key.handle_right):
                point.x = 1.0 + (point.x - 1.0) * stretch
    elif route.timing is None:
        reset(path)
    else:
        _write_default(path, route)
    path[_FRAMES] = count


def _write_default(path: Any, route: Route) -> None:
    assert route.timing is not None
    frames, scale = route.timing.frames, 100.0 / route.touchdown
    thirds = np.diff(frames) / 3.0
    path[NAME] = 0.0
    curve = keys.new_curve(path, PATH)
    curve.keyframe_points.add(len(frames))
    for k, key in enumerate(curve.keyframe_points):
        value, slope = route.timing.times[k] * scale, route.timing.slopes[k] * scale
        before, after = thirds[max(k - 1, 0)], thirds[min(k, len(thirds) - 1)]
        key.handle_left_type = key.handle_right_type = "FREE"
        key.co = frames[k], value
        key.handle_left = frames[k] - before, value - slope * before
        key.handle_right = frames[k] + after, value + slope * after
    curve.update()
    path[_WRITTEN] = keys.fingerprint([curve])
