"""The packed images that the ground and the sky are drawn from, each made once and shared."""

from collections.abc import Callable
from typing import Any

import bpy

from ...formats.files import ASSETS
from ..landing import OWNED

TILES = ASSETS / "textures"
SOURCE = "_planetfall_source"


def find(source: str) -> Any:
    return next((image for image in bpy.data.images if image.get(SOURCE) == source and not image.library), None)


def packed(name: str, source: str, png: Callable[[], bytes]) -> Any:
    """The image that was made from `source`, or a new one."""
    if image := find(source):
        return image
    data, image = png(), bpy.data.images.new(name, 1, 1)
    image.pack(data=data, data_len=len(data))
    image.source, image.alpha_mode = "FILE", "CHANNEL_PACKED"
    image[OWNED], image[SOURCE] = True, source
    return image


def tile(name: str) -> Any:
    """See tools/make_textures.py for what its channels hold."""
    image = packed(f"Ground ({name})", f"tile {name}", (TILES / f"{name}.png").read_bytes)
    if not image.colorspace_settings.is_data:
        image.colorspace_settings.is_data = True
    return image


def remove_unused() -> None:
    for image in [image for image in bpy.data.images if image.get(SOURCE) and not image.users]:
        bpy.data.images.remove(image)
