"""The user's heightmaps, stacked over the body's built-in model."""

from collections.abc import Sequence


from ...core.bodies import Body
from ...core.height_layers import Layer, Stack, fitting_feather
from ...core.heightmap_settings import HeightmapSettings
from .builtin import builtin_surface
from .heightmap import HeightmapInfo, open_heightmap


class Terrain(Stack):
    """An `Elevation`, with what was understood of each layer and what the user should know."""

    infos: tuple[HeightmapInfo, ...] = ()
    warnings: tuple[str, ...] = ()


def open_terrain(
    body: Body, layers: Sequence[HeightmapSettings], site: tuple[float, float], bilinear: bool = False
) -> Terrain:
    base, has_sea = builtin_surface(body), body.name == "earth"
    stacked: list[Layer] = []
    infos, warnings = [], []
    for settings in layers:
        heightmap = open_heightmap(settings, body, site)
        below = Stack(body.radius, base, stacked, has_sea, bilinear=False)
        feather = fitting_feather(heightmap.surface, below) if settings.feather is None else settings.feather
        stacked.append(Layer(heightmap.surface, feather))
        infos.append(heightmap.info)
        warnings += heightmap.info.warnings
    terrain = Terrain(body.radius, base, stacked, has_sea, bilinear)
    terrain.infos, terrain.warnings = tuple(infos), tuple(warnings)
    return terrain
