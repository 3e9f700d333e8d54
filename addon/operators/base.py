"""What the operators share: one undo step, errors as reports, and long work off the main thread."""

from collections.abc import Iterator
from typing import Any, ClassVar

import bpy

from ..core.errors import PlanetfallError
from ..scene import building, reports, viewport
from ..scene.landing import Landing
from ..scene.outcome import Outcome
from ..scene.setting_props import decimal

NO_LANDING = "Press New Landing first"
NEEDS_LANDING = {"site": NO_LANDING}
NEEDS_SHIP = {"ship": "Import a lander, or mark an object as the ship"}
_WRITING = "Putting it in the scene"


class LandingOperator(bpy.types.Operator):
    bl_options = {"UNDO"}
    needs: ClassVar[dict[str, str]] = {}  # roles, and what to say while one is missing
    edits: ClassVar[bool] = True  # whether the scene must be fit to change

    @classmethod
    def poll(cls, context: Any) -> bool:
        landing = Landing(context.scene)
        reasons = [reason for role, reason in cls.needs.items() if not landing.all(role)]
        if context.mode != "OBJECT":
            reasons.append("Switch to Object Mode first")
        if reasons:
            cls.poll_message_set(reasons[0])
        return not reasons

    def run(self, landing: Landing) -> Outcome:
        raise NotImplementedError

    def given(self, name: str) -> Any:
        """A property's value, or None if the caller left it alone."""
        properties: Any = self.properties
        value = getattr(self, name) if properties.is_property_set(name) else None
        return decimal(value) if isinstance(value, float) else value

    def execute(self, context: Any) -> set[Any]:
        landing = Landing(context.scene)
        try:
            if self.edits:
                landing.check_editable()
            return self.finish(landing, self.run(landing))
        except PlanetfallError as error:
            return self.refuse(error)

    def finish(self, landing: Landing, outcome: Outcome) -> set[Any]:
        if self.edits:
            reports.keep_warnings(landing, outcome.warnings)
        if outcome.summary:
            self.report({"INFO"}, outcome.summary)
        for warning in outcome.warnings:
            self.report({"WARNING"}, warning)
        return {"FINISHED"}

    def refuse(self, error: PlanetfallError) -> set[Any]:
        self.report({"ERROR"}, str(error))
        return {"CANCELLED"}


class _CancelledError(Exception):
    pass


class BuildOperator(LandingOperator):
    """From the interface, the plan is made on a worker thread while Blender stays live, and Esc drops it."""

    invoked = False
    _timer: Any = None
    _steps: Iterator[Outcome | None] | None = None

    def prepare(self, landing: Landing) -> "building.Build":
        raise NotImplementedError

    def run(self, landing: Landing) -> Outcome:
        return self.prepare(landing).run(landing)

    def invoke(self, context: Any, event: Any) -> set[Any]:
        return self.start(context)

    def execute(self, context: Any) -> set[Any]:
        """Blender also calls this to carry on from an `invoke` that opened a dialog."""
        return self.start(context) if self.invoked else super().execute(context)

    def ask_about_sculpting(self, context: Any, event: Any, button: str) -> set[Any]:
        self.invoked = True
        message = "The terrain is sculpted. It will be hidden, and new terrain built"
        return set(context.window_manager.invoke_confirm(self, event, message=message, confirm_text=button))

    def start(self, context: Any, handled: bool = False) -> set[Any]:
        """`handled`: the operator is modal already."""
        if bpy.app.background:
            return super().execute(context)
        try:
            self._build = self.prepare(Landing(context.scene))
        except PlanetfallError as error:
            return self.refuse(error)
        # The worker sees only this list, since it may outlive the operator.
        self._state = state = ["Starting", 0.0, False]

        def progress(what: str, fraction: float) -> None:
            if state[2]:
                raise _CancelledError
            state[:2] = what, fraction

        from concurrent.futures import ThreadPoolExecutor  # only now, to keep enabling the add-on quick

        pool = ThreadPoolExecutor(1)
        self._job = pool.submit(self._build.plan, progress)
        pool.shutdown(wait=False)
        self._timer = context.window_manager.event_timer_add(0.02, window=context.window)
        if not handled:
            context.window_manager.modal_handler_add(self)
        context.window.cursor_modal_set("WAIT")
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[Any]:
        if event.type == "ESC" and self._steps is None:
            self.cancel(context)
            self.report({"INFO"}, "Cancelled. The scene is as it was")
            return {"CANCELLED"}
        if event.type != "TIMER" or not self._job.done():
            ending = "" if self._steps else f" {self._state[1]:.0%}   (Esc cancels)"
            context.workspace.status_text_set(f"Planetfall: {self._state[0]}{ending}")
            # Looking around is harmless; an edit now would be missing from the plan.
            looking = event.type.startswith(("MIDDLEMOUSE", "WHEEL", "TRACKPAD", "MOUSEMOVE", "TIMER"))
            return {"PASS_THROUGH"} if looking else {"RUNNING_MODAL"}
        try:
            self._steps = self._steps or self._build.steps(Landing(context.scene), self._job.result())
            context.workspace.status_text_set(f"Planetfall: {_WRITING}")
            self._state[0], outcome = _WRITING, next(self._steps)
        except Exception as error:
            self.cancel(context)
            if isinstance(error, PlanetfallError):
                return self.refuse(error)
            raise
        if outcome is None:
            return {"RUNNING_MODAL"}
        self.cancel(context)
        return self.finish(Landing(context.scene), outcome)

    def cancel(self, context: Any) -> None:
        if self._timer is None:  # Blender also calls this when a dialog is dismissed, before any work has begun
            return
        self._state[2] = True
        context.window_manager.event_timer_remove(self._timer)
        context.workspace.status_text_set(None)
        context.window.cursor_modal_restore()

    def finish(self, landing: Landing, outcome: Outcome) -> set[Any]:
        if not bpy.app.background:
            fresh = hasattr(self, "_build") and self._build.fresh
            viewport.show_landing(bpy.context.screen, through_camera=fresh)
            if hidden := viewport.hide_startup_objects(landing):
                outcome = Outcome(f"{outcome.summary}. Hid the default {', '.join(hidden)}", outcome.warnings)
        return super().finish(landing, outcome)


def active_object() -> bpy.types.Object:
    layer: Any = bpy.context.view_layer
    obj: bpy.types.Object | None = layer.objects.active
    if obj is None:
        raise PlanetfallError("No object is active. Click one first.")
    return obj
