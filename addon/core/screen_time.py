"""Maps frames to flight time, so that a descent of many minutes reads in a few seconds.

Progress is what the eye sees of the motion: speed over height, summed over time. Each stretch of the flight gets frames
by the square root of its progress, more for those that must read, and the Local Up band gets a fifth of them. The
apparent speed, progress a frame, is then the smooth curve that fits each stretch into its frames and eases into real
time. Keys go on the ends of the stretches, and then wherever the cubic through them strays most from that curve.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .descent import Descent
from .frames import SiteFrame
from .local_up import Thresholds
from .vectors import Floats, floats, length, smoothstep

_BAND_SHARE = 0.2
_SIDE_SHARE = 0.1  # the least for what lies above the band, and for what lies below
_EASE_SHARE = 0.12  # in which the flight slows to real time
_SHORTEST_SHARE = 0.035  # of a stretch with keys of its own
_FLIGHT_KEYS = 13
_CELLS = 600


@dataclass(frozen=True)
class TimeCurve:
    """Cubic Hermite keys: a Bezier F-curve with its handles a third of the way to the next key."""

    frames: Floats
    times: Floats  # seconds of flight
    slopes: Floats  # seconds a frame

    def at(self, frames: ArrayLike) -> Floats:
        """Seconds of flight; constant outside the keys."""
        frames = np.clip(floats(frames), self.frames[0], self.frames[-1])
        key = np.minimum(np.searchsorted(self.frames, frames, side="right") - 1, len(self.frames) - 2)
        span = self.frames[key + 1] - self.frames[key]
        s = (frames - self.frames[key]) / span
        bulge = span * s * (1.0 - s) * ((1.0 - s) * self.slopes[key] - s * self.slopes[key + 1])
        blend = smoothstep(s)
        return floats((1.0 - blend) * self.times[key] + blend * self.times[key + 1] + bulge)


@dataclass(frozen=True)
class _Flight:
    """A descent, tabulated."""

    times: Floats
    heights: Floats  # above the landed ship
    pace: Floats  # progress a second
    progress: Floats

    def progress_at(self, times: ArrayLike) -> Floats:
        return floats(np.interp(floats(times), self.times, self.progress))

    def time_at(self, height: float) -> float:
        """When the ship first comes down to `height`: the start if it is above that, touchdown if below."""
        return float(np.interp(-height, -np.minimum.accumulate(self.heights), self.times))


def default_time_curve(
    descent: Descent, frame: SiteFrame, band: Thresholds, frames: int, hold: int, fps: float
) -> TimeCurve:
    """Frame 1 is time 0. The last `hold` frames are landed and pass in real time."""
    steps = frames - max(hold, 1)  # from the first frame to touchdown
    flight = _tabulate(descent)
    landed = frame.radius + frame.height + descent.contact_offset
    entry, leave = (flight.time_at(edge * frame.radius - landed) for edge in (band.outer, band.inner))
    marks, times = _landmarks(descent, flight, entry, leave, steps)
    curve = _fit(flight, marks, times, fps)
    keys, times, slopes = curve.frames + 1.0, curve.times, curve.slopes
    if hold > 1:
        end = descent.touchdown + (hold - 1) / fps
        keys, times, slopes = np.append(keys, frames), np.append(times, end), np.append(slopes, 1.0 / fps)
    return TimeCurve(keys, times, slopes)


def _tabulate(descent: Descent) -> _Flight:
    times = descent.samples(48)
    states = descent.states(times)
    heights = states[:, 0, 1]
    pace = length(descent.gravity.velocity(states)) / (heights + max(descent.contact_offset, 2.0))
    pace = np.hypot(pace, 0.2 * np.median(pace[pace > 1e-9 * pace.max()]))  # a hover takes frames too
    progress = np.concatenate([[0.0], np.cumsum(np.diff(times) * (pace[1:] + pace[:-1]) / 2.0)])
    return _Flight(times, heights, pace, progress)


def _stretches(descent: Descent, flight: _Flight) -> tuple[Floats, Floats]:
    """The times that divide the flight, and the share of the frames that has passed at each."""
    events = descent.events
    ignition, high_gate = events.get("Ignition", 0.0), events.get("High Gate", 0.0)
    pitch_over = events.get("Pitch-over", 0.0)
    low_gate = descent.powered.path.at(descent.powered.events.get("Low Gate", descent.powered.path.start))[0, 0, 1]
    ends_and_weights = (
        (ignition - descent.turn_time, 1.4),
        (ignition, 1.0),
        (pitch_over, 0.85),
        (2.0 * high_gate - pitch_over, 1.2),
        (flight.time_at(min(50.0, low_gate / 3.0)), 1.0),
        (descent.touchdown, 2.9),
    )
    ends, weights = floats(ends_and_weights).T
    times = np.maximum.accumulate(np.concatenate([[0.0], np.minimum(ends, descent.touchdown)]))
    shares = np.concatenate([[0.0], np.cumsum(weights * np.sqrt(np.diff(flight.progress_at(times))))])
    times, first = np.unique(times, return_index=True)
    return times, shares[first] / shares[-1]


def _landmarks(descent: Descent, flight: _Flight, entry: float, leave: float, steps: int) -> tuple[Floats, Floats]:
    """Whole steps from the first frame, and the times that they must show. The band lasts from `entry` to `leave`."""
    times, shares = _stretches(descent, flight)
    chosen = {0: 0.0, steps: descent.touchdown}
    if leave > entry:
        if steps < 10:  # too few to go round: one frame in the middle of the band
            chosen.setdefault(max(steps // 3, 1), (entry + leave) / 2.0)
            times, shares = times[:0], shares[:0]
        else:
            times, shares = _with_band(flight, times, shares, entry, leave)
            for time, share in zip(times[:2], shares[:2], strict=True):
                chosen.setdefault(int(share * steps + 0.5), time)
    for time, share in zip(times, shares, strict=True):
        step = int(share * steps + 0.5)
        if min(abs(step - other) for other in chosen) >= max(_SHORTEST_SHARE * steps, 2):
            chosen[step] = time
    marks, times = floats(sorted(chosen.items())).T
    return marks, times


def _with_band(flight: _Flight, times: Floats, shares: Floats, entry: float, leave: float) -> tuple[Floats, Floats]:
    """The stretches with the band given its share, and its two edges put first."""
    end = float(flight.times[-1])
    above, inside, below = np.diff(flight.progress_at([0.0, entry, leave, end]))
    # A sliver of flight beside the band shares the band's frames: with its own it would crawl.
    entry, leave = (0.0 if above < 0.1 * inside else entry), (end if below < 0.02 * inside else leave)
    edges = np.array([0.0, entry, leave, end])
    before = np.interp(flight.progress_at(edges), flight.progress_at(times), shares)
    parts = np.diff(before)
    least = np.array([_SIDE_SHARE, _BAND_SHARE, _SIDE_SHARE]) * (np.diff(edges) > 0.0)
    spare = np.maximum(parts - least, 0.0)
    after = np.concatenate([[0.0], np.cumsum(least + spare * (1.0 - least.sum()) / spare.sum())])
    return np.concatenate([edges[1:3], times]), np.concatenate([after[1:3], np.interp(shares, before, after)])


def _ideal(flight: _Flight, marks: Floats, times: Floats, ease: float, fps: float) -> tuple[Floats, Floats]:
    """Steps, closely spaced, and the time at each, for an apparent speed whose logarithm is smooth."""
    steps = np.union1d(np.linspace(0.0, marks[-1], _CELLS + 1).round(6), marks)
    steps = np.union1d(steps, np.linspace(marks[-1] - ease, marks[-1], 33).round(6))
    middles, widths = (steps[1:] + steps[:-1]) / 2.0, np.diff(steps)
    stretch = np.searchsorted(marks, middles) - 1
    wanted = np.diff(flight.progress_at(times))
    # One soft-edged step for each stretch; together they sum to 1 everywhere.
    softness = 0.25 * np.sqrt(np.diff(marks)[1:] * np.diff(marks)[:-1])
    softness = np.minimum(softness, 0.45 * np.minimum(np.diff(marks)[1:], np.diff(marks)[:-1]))
    passed = 0.5 + 0.5 * np.tanh((middles[:, None] - marks[1:-1]) / softness)
    basis = -np.diff(np.pad(passed, ((0, 0), (1, 1)), constant_values=((0.0, 0.0), (1.0, 0.0))), axis=1)
    free, real_time = smoothstep((marks[-1] - middles) / ease), flight.pace[-1] / fps
    levels = np.log(wanted / np.diff(marks))
    for _ in range(25):
        advance = widths * (free * np.exp(basis @ levels) + (1.0 - free) * real_time)
        scale = wanted / np.bincount(stretch, advance)
        levels += np.clip(np.log(scale), -0.3, 0.3)
    progress = np.concatenate([[0.0], np.cumsum(advance * scale[stretch])])
    return steps, floats(np.interp(progress, flight.progress, flight.times))


def _fit(flight: _Flight, marks: Floats, times: Floats, fps: float) -> TimeCurve:
    """Keys at whole steps from the first frame."""
    ease = min(_EASE_SHARE * marks[-1], 0.5 * (times[-1] - times[-2]) * fps, 0.8 * (marks[-1] - marks[-2]))
    steps, ideal = _ideal(flight, marks, times, ease, fps)
    middles, rates = (steps[1:] + steps[:-1]) / 2.0, np.diff(ideal) / np.diff(steps)

    def through(keys: Floats) -> TimeCurve:
        values = np.interp(keys, steps, ideal)
        values[np.searchsorted(keys, marks)] = times
        slopes = np.append(np.interp(keys[:-1], middles, rates), 1.0 / fps)
        secants = np.diff(values) / np.diff(keys)
        # Slopes under three times the secants on both sides keep a cubic rising (Fritsch and Carlson).
        steepest = 2.7 * np.minimum(np.append(secants, np.inf), np.append(np.inf, secants))
        return TimeCurve(keys, values, np.minimum(slopes, steepest))

    def strays(keys: Floats) -> float:
        fitted = np.diff(through(keys).at(steps)) / np.diff(steps)
        return float(np.sum(np.log(np.maximum(fitted / rates, 1e-9)) ** 4 * np.diff(steps)))

    keys = np.union1d(marks, [marks[-1] - np.ceil(ease)])
    while len(keys) < min(_FLIGHT_KEYS, marks[-1] + 1):
        options = np.setdiff1d(np.round(keys[:-1] + np.diff(keys) * np.array([[0.25], [0.5], [0.75]])), keys)
        keys = min((np.union1d(keys, [option]) for option in options), key=strays)
    return through(keys)
