"""Rasters of heights as one smooth surface."""
