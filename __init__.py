"""Planetfall: author and preview planetary landings in Blender."""


def register() -> None:
    """Add Planetfall's settings, operators, panels and command to Blender."""
    import gc

    # Loading makes many objects and no garbage. Left on, the collector would search all of Blender's, for nothing.
    collects = gc.isenabled()
    gc.disable()
    try:
        from .addon.registration import register
    finally:
        if collects:
            gc.enable()
    register()


def unregister() -> None:
    """Undo `register`."""
    from .addon.registration import unregister

    unregister()
