"""Heightmaps and colour maps, read as they were downloaded.

`files` finds and opens the raster, `bands` and `meaning` turn its values into metres, `placement` puts it on the body,
and `terrain` stacks such heightmaps over the built-in model.
"""

from .color_maps import Bounds, ColorMap, builtin_color_map, builtin_png, earth_png, read_color_map
from .gdal_files import closing_files
from .heightmap import Heightmap, HeightmapInfo, open_heightmap, probe
from .terrain import Terrain, open_terrain

__all__ = [
    "Bounds",
    "ColorMap",
    "Heightmap",
    "HeightmapInfo",
    "Terrain",
    "builtin_color_map",
    "builtin_png",
    "closing_files",
    "earth_png",
    "open_heightmap",
    "open_terrain",
    "probe",
    "read_color_map",
]
