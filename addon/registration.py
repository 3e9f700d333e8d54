"""Everything that Planetfall adds to Blender, in one list that is undone in reverse."""

from contextlib import ExitStack
from typing import Any

import bpy

from . import cli
from .operators import camera, flight_log, light, objects, preview, ship, shot, site, terrain
from .panels import camera as camera_panels
from .panels import flight, ground, main, menus, own_objects, preferences, relief
from .panels import flight_log as flight_log_panels
from .panels import light as light_panels
from .panels import preview as preview_panels
from .scene import properties

CLASSES: tuple[Any, ...] = (
    *properties.CLASSES,
    *preferences.CLASSES,
    *shot.CLASSES,
    *site.CLASSES,
    *terrain.CLASSES,
    *ship.CLASSES,
    *camera.CLASSES,
    *objects.CLASSES,
    *flight_log.CLASSES,
    *light.CLASSES,
    *preview.CLASSES,
    *main.CLASSES,
    *ground.CLASSES,
    *relief.CLASSES,
    *flight.CLASSES,
    *flight_log_panels.CLASSES,
    *camera_panels.CLASSES,
    *light_panels.CLASSES,
    *preview_panels.CLASSES,
    *own_objects.CLASSES,
)

_undo = ExitStack()


def register() -> None:
    """If any step fails, those before it are undone."""
    with ExitStack() as stack:
        for cls in CLASSES:
            bpy.utils.register_class(cls)
            stack.callback(bpy.utils.unregister_class, cls)
        scene: Any = bpy.types.Scene
        scene.planetfall = bpy.props.PointerProperty(type=properties.Settings)
        stack.callback(delattr, scene, "planetfall")
        for menu, draw in menus.entries():
            menu.append(draw)
            stack.callback(menu.remove, draw)
        stack.callback(bpy.utils.unregister_cli_command, bpy.utils.register_cli_command("planetfall", cli.main))
        _undo.push(stack.pop_all())


def unregister() -> None:
    _undo.close()
