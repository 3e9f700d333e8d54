"""Puts a flight log's rows in rising time."""

from dataclasses import replace

import numpy as np

from ...core.errors import PlanetfallError
from ...core.logs.rows import FlightLog
from .values import cell_error

_LONGEST = 3.2e9  # seconds


def in_order(log: FlightLog, column: str) -> FlightLog:
    """Turns round a log that has its newest row first, and keeps the last of rows that repeat a time and a place."""
    order = np.arange(len(log.time))[:: -1 if (np.diff(log.time) <= 0.0).all() else 1]
    ties = np.flatnonzero(np.diff(log.time[order]) == 0.0)
    order = np.delete(order, ties[(log.position[order[ties]] == log.position[order[ties + 1]]).all(axis=1)])
    time = log.time[order]
    if not np.ptp(time):
        raise PlanetfallError("every row has the same time, so there is no flight. Check the time column.")
    steps = np.diff(time)
    for k in np.flatnonzero(steps <= 0.0 if (steps == 0.0).any() and (time % 1.0).any() else steps < 0.0)[:1]:
        problem = "goes back from row {}. Sort the rows by time."
        problem = problem if steps[k] else "is that of row {}. Give more digits, or delete one of the two."
        raise cell_error(log.rows[order[k + 1]], column, "the time " + problem.format(log.rows[order[k]]))
    if time[-1] - time[0] > _LONGEST:
        raise cell_error(log.rows[order[-1]], column, "the log lasts more than 100 years. Check the time's unit.")
    log = log.taking(order)
    log = log if steps.all() else _spread(log)
    return log if log.body_numbers is None else replace(log, body=log.bodies[log.body_numbers[-1]])


def _spread(log: FlightLog) -> FlightLog:
    """For a clock that counts whole seconds or minutes, and so gives several rows the same time."""
    times, first, which, counts = np.unique(log.time, return_index=True, return_inverse=True, return_counts=True)
    tick = int(np.gcd.reduce(times.astype(np.int64)))
    said = (
        f"{log.name}: its times go in steps of {tick:,} s, so rows that share one, as from row "
        f"{log.rows[first[np.argmax(counts > 1)]]} on, are spread evenly over that step."
    )
    time = log.time + tick * (np.arange(len(which)) - first[which]) / counts[which]
    return replace(log, time=time, warnings=(*log.warnings, said))
