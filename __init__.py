"""Planetfall: author and preview planetary landings in Blender."""


def register() -> None:
    """Add Planetfall's settings, operators, panels and command to Blender."""
    from .addon.registration import register

    register()


def unregister() -> None:
    """Undo `register`."""
    from .addon.registration import unregister

    unregister()
