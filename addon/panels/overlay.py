"""To be written."""


def register() -> None:
    pass


def unregister() -> None:
    pass
