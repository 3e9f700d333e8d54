"""Drive an extension zip in the bpy wheel, which has no command line: install ZIP | script FILE | planetfall ARGS...

The wheel starts with factory preferences, and 4.2's crashes on reading any, so each run enables the extension anew.
"""

import os
import runpy
import sys
import traceback

import bpy

MODULE = "bl_ext.user_default.planetfall"


def install(path):
    bpy.ops.extensions.package_install_files(filepath=path, repo="user_default", enable_on_install=True)
    assert MODULE in bpy.context.preferences.addons, "the extension was not enabled"


def start():
    """Enable the extension, and return the commands that `blender -c` would then offer."""
    commands = {}
    register = bpy.utils.register_cli_command

    def note(name, execute):
        commands[name] = execute
        return register(name, execute)

    bpy.utils.register_cli_command = note
    bpy.ops.preferences.addon_enable(module=MODULE)
    return commands


def main(action, *arguments):
    if action == "install":
        install(*arguments)
        return 0
    commands = start()
    if action == "script":
        runpy.run_path(*arguments)
        return 0
    return commands[action](list(arguments))


try:
    status = main(*sys.argv[1:])
except Exception:
    traceback.print_exc()
    status = 1
# The 4.x wheels crash or hang at exit while an add-on is registered.
sys.stdout.flush()
os._exit(status)
