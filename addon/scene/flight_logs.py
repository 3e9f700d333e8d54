"""Takes a flight log into the shot, and out again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..core.bodies import PRESETS, BodySettings, canonical_name
from ..core.frames import lat_lon_of
from ..core.logs.route import is_about, place
from ..core.logs.rows import FlightLog
from ..core.progress import Progress, silent
from ..core.settings.path import PathSettings
from ..core.settings.shot import Shot
from ..formats.flight_logs.reader import read_flight_log
from . import building
from .landing import Landing
from .outcome import Outcome
from .plan import Plan, make_plan


@dataclass(frozen=True)
class _Import(building.Build):
    """The log is read with the plan, off the main thread, and the shot is fitted to it there."""

    move_site: bool = False

    def plan(self, progress: Progress = silent) -> Plan:
        descent = self.request.shot.descent
        log = read_flight_log(Path(str(descent.trajectory)), descent, progress)
        shot = _fitted(self.request.shot, log)
        request = replace(self.request, authored=replace(self.request.authored, log=log))
        return make_plan(replace(request, shot=_at_last_stop(shot, log) if self.move_site else shot), progress)

    def steps(self, landing: Landing, plan: Plan) -> Iterator[Outcome | None]:
        name, frames = Path(str(plan.shot.descent.trajectory)).name, len(plan.route.track.time)
        flown = f"{name}: {frames:,} frames at {plan.body.name.title()}"
        for outcome in super().steps(landing, plan):
            yield outcome and replace(outcome, summary=f"{flown}. {outcome.summary}")


def import_log(landing: Landing, descent: PathSettings, move_site: bool) -> building.Build:
    """`descent` names the log, and says how to read and play it."""
    build = building.prepare(landing, replace(building.current_shot(landing), descent=descent), flight=True, fresh=True)
    return _Import(**vars(build), move_site=move_site)


def remove_log(landing: Landing) -> building.Build:
    shot, default = building.current_shot(landing), PathSettings()
    unset = {name: getattr(default, name) for name in ("trajectory", "axes", "length_unit", "time_unit")}
    descent = replace(shot.descent, **unset, hold=shot.descent.hold if shot.descent.frames else None)
    return building.prepare(landing, replace(shot, descent=descent), flight=True, fresh=True)


def _fitted(shot: Shot, log: FlightLog) -> Shot:
    """With the log's body, where that is one that can be built, and with its date."""
    name = canonical_name(log.body or "")
    if not is_about(log, shot.body.name) and (name in PRESETS or log.radius):
        shot = replace(shot, body=BodySettings(name, None if name in PRESETS else log.radius))
    return replace(shot, epoch=None) if log.start else shot


def _at_last_stop(shot: Shot, log: FlightLog) -> Shot:
    placed = place(log, shot.body.resolve(), shot.epoch)
    row = placed.stops[-1, 0] if len(placed.stops) else -1
    lat, lon = (round(float(angle), 9) for angle in lat_lon_of(placed.position[row]))
    return replace(shot, site=replace(shot.site, lat=lat, lon=lon))
