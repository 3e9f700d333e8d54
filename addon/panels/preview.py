"""Previews."""

CLASSES = ()
