"""To be written."""

CLASSES = ()
