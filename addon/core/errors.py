"""The one error that users see."""


class PlanetfallError(Exception):
    """Bad input. The message is one line that names the file or setting, the cause and the way out."""
