"""A heightmap file, understood: its samples, what they mean and where they lie."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...core.bodies import PRESETS, Body
from ...core.errors import PlanetfallError
from ...core.frames import direction_of
from ...core.height_layers import Surface
from ...core.height_pyramid import ArraySource, Pyramid
from ...core.heightmap_settings import HeightmapSettings
from ...core.map_grids import LatLonGrid
from ...core.vectors import Floats


@dataclass(frozen=True)
class HeightmapInfo:
    """`size` is columns and rows, lengths are metres, and `inferred` is keyed by `HeightmapSettings` field."""

    format: str
    size: tuple[int, int]
    body: str | None
    projection: str
    resolution: float
    is_global: bool
    center: tuple[float, float]
    height_range: tuple[float, float]
    inferred: dict[str, Any]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Heightmap:
    info: HeightmapInfo
    surface: Surface

    def covers(self, lat: float, lon: float) -> bool:
        return bool(np.isfinite(self.bilinear(direction_of(lat, lon))))

    def bilinear(self, directions: Floats) -> Floats:
        """Metres above the datum, NaN where the file has none."""
        return self.surface.measured(directions.reshape(-1, 3)).reshape(directions.shape[:-1])


def open_heightmap(settings: HeightmapSettings, body: Body | None, site: tuple[float, float] | None) -> Heightmap:
    import rasterio

    name = Path(settings.path).name
    try:
        with rasterio.open(settings.path) as file:
            heights = file.read(1) * (settings.scale or file.scales[0]) + file.offsets[0]
            crs, driver, west = file.crs.to_dict(), file.driver, file.bounds.left
    except (rasterio.errors.RasterioError, AttributeError) as error:
        raise PlanetfallError(f"{name} cannot be read: {error}. Choose a global GeoTIFF or PDS3 file.") from error
    body = body or min(PRESETS.values(), key=lambda preset: abs(preset.radius - crs.get("R", 6.4e6)))
    heights -= body.radius if heights.mean() > body.radius / 2 else 0.0
    left = west if crs["proj"] == "longlat" else round(crs["lon_0"] + math.degrees(west / body.radius), -1)
    source, pixel = ArraySource(heights), math.pi * body.radius / len(heights)
    grid = LatLonGrid.globe(source.shape, left)
    span = float(heights.min()), float(heights.max())
    info = HeightmapInfo(driver, source.shape[::-1], body.name, crs["proj"], pixel, True, (0.0, 0.0), span, {}, ())
    return Heightmap(info, Surface(Pyramid(source, grid.topology), grid, body.radius, (pixel, pixel)))


def probe(
    settings: HeightmapSettings, points: Sequence[tuple[float, float]], body: Body | None = None
) -> dict[str, Any]:
    heightmap = open_heightmap(settings, body, None)
    heights = heightmap.bilinear(direction_of([lat for lat, _ in points], [lon for _, lon in points]))
    return {"heights": [None if math.isnan(h) else h for h in heights.tolist()], **asdict(heightmap.info)}
