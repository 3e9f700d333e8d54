"""Reads and writes Blender data."""
