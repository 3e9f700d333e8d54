"""Heightmaps and colour maps, read as they were downloaded."""

from .heightmap import Heightmap, HeightmapInfo, open_heightmap, probe
from .terrain import Terrain, open_terrain

EXTENSIONS = (".tif", ".tiff", ".lbl")

__all__ = ["EXTENSIONS", "Heightmap", "HeightmapInfo", "Terrain", "open_heightmap", "open_terrain", "probe"]
