"""Planetfall: author and preview planetary landings in Blender."""


def register() -> None:
    """Add Planetfall's settings, operators, panels and command to Blender."""
    from .addon import registration

    registration.register()


def unregister() -> None:
    """Undo `register`."""
    from .addon import registration

    registration.unregister()
