"""OpenEXR images, as stored: no colour management, and no Blender data.

The lossless zlib compressions, which most programs write, are unpacked here, because not every Blender comes with
OpenImageIO's Python module. The others are left to that module, or failing that to Blender's image loader.
"""

import importlib.util
import struct
import sys
import threading
import zlib
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any

import numpy as np

from .raster import Band, Raster, Samples, array_reader, check_size, damaged, refusal

SIGNATURE = b"\x76\x2f\x31\x01"
LINES_PER_BLOCK = {0: 1, 2: 1, 3: 16}  # by compression: none, ZIPS, ZIP
TYPES = ("<u4", "<f2", "<f4")
COLORS = {"R": "red", "G": "green", "B": "blue", "A": "alpha"}


def open_exr(path: Path) -> Raster:
    try:
        with path.open("rb") as file:
            _, flags = struct.unpack("<4sI", file.read(8))
            header = dict(_attributes(file))
            left, top, right, bottom = struct.unpack("<4i", header["dataWindow"])
            shape = (bottom - top + 1, right - left + 1)
            check_size(path, shape, whole=True)
            if header["compression"][0] in LINES_PER_BLOCK and not flags & 0x1800:  # neither deep nor in parts
                channels = _unpack(file, header, shape, top)
            else:
                channels = _read_with_openimageio(path)
    except (struct.error, zlib.error, KeyError, IndexError, ValueError, ZeroDivisionError) as error:
        raise damaged(path, error) from error
    names = sorted(channels, key=lambda name: ("RGBA".find(name.rpartition(".")[2]) % 5, name))
    bands = tuple(Band(channels[name].dtype, COLORS.get(name.rpartition(".")[2], name)) for name in names)
    return Raster(path, "OpenEXR", shape, bands, array_reader([channels[name] for name in names]))


def _word(file: BufferedReader) -> str:
    return b"".join(iter(lambda: file.read(1).strip(b"\0"), b"")).decode()


def _attributes(file: BufferedReader) -> Iterator[tuple[str, bytes]]:
    while name := _word(file):
        _word(file)
        yield name, file.read(min(struct.unpack("<I", file.read(4))[0], 1 << 24))


def _channel_types(listing: bytes) -> dict[str, np.dtype[Any]]:
    types = {}
    while listing[0]:
        name, _, rest = listing.partition(b"\0")
        types[name.decode()], listing = np.dtype(TYPES[rest[0]]), rest[16:]
    return types


def _unpack(file: BufferedReader, header: dict[str, bytes], shape: tuple[int, int], top: int) -> dict[str, Samples]:
    """Blocks are rows of the image or tiles. In each, a line holds one channel after another."""
    types, tiled = _channel_types(header["channels"]), "tiles" in header
    width, height = (
        struct.unpack("<2I", header["tiles"][:8]) if tiled else (shape[1], LINES_PER_BLOCK[header["compression"][0]])
    )
    count = -(-shape[0] // height) * -(-shape[1] // width)
    channels = {name: np.zeros(shape, dtype) for name, dtype in types.items()}
    for offset in struct.unpack(f"<{count}Q", file.read(8 * count)):
        file.seek(offset)
        if tiled:
            across, down, _, _, size = struct.unpack("<5i", file.read(20))
            row, column = down * height, across * width
        else:
            row, size = struct.unpack("<2i", file.read(8))
            row, column = row - top, 0
        lines, samples = min(height, shape[0] - row), min(width, shape[1] - column)
        line = np.dtype([(name, dtype, (samples,)) for name, dtype in types.items()])
        data = file.read(min(size, lines * line.itemsize))
        block = np.frombuffer(_inflate(data, lines * line.itemsize), line, lines)
        for name, channel in channels.items():
            channel[row : row + lines, column : column + samples] = block[name]
    return channels


def _inflate(data: bytes, size: int) -> bytes:
    """A block that compression did not shrink is stored as it is. Others hold differences, even bytes first."""
    if len(data) == size:
        return data
    steps = np.frombuffer(zlib.decompressobj().decompress(data, size), np.uint8, size) + np.uint8(128)
    halves = np.cumsum(steps, dtype=np.uint8) + np.uint8(128)
    return halves.reshape(2, -1).T.tobytes()


def _read_with_openimageio(path: Path) -> dict[str, Samples]:
    library = _openimageio()
    if not library:
        return _read_with_blender(path)
    if not (image := library.ImageInput.open(str(path))):
        raise damaged(path, library.geterror())
    try:
        if (pixels := image.read_image("float")) is None:
            raise damaged(path, image.geterror())
        return {name: pixels[..., index] for index, name in enumerate(image.spec().channelnames)}
    finally:
        image.close()


def _read_with_blender(path: Path) -> dict[str, Samples]:
    """By way of an image that is removed again. Blender allows this on the main thread only."""
    if threading.current_thread() is not threading.main_thread() or not importlib.util.find_spec("bpy"):
        raise refusal(path, "has a compression that this Blender's Python cannot read", "Save it with ZIP compression")
    images = importlib.import_module("bpy").data.images
    image = images.load(str(path))
    try:
        image.colorspace_settings.is_data = True
        if not image.size[0]:
            raise damaged(path, "Blender cannot load it")
        pixels = np.empty((image.size[1], image.size[0], image.channels), np.float32)
        image.pixels.foreach_get(pixels.reshape(-1))
    finally:
        images.remove(image)
    return dict(zip("RGBA", np.moveaxis(pixels[::-1], -1, 0), strict=False))


def _openimageio() -> Any:
    """Blender's own copy. The `bpy` wheels hold it too, in a folder that is not on Python's path."""
    if "OpenImageIO" in sys.modules:
        return sys.modules["OpenImageIO"]
    if importlib.util.find_spec("OpenImageIO"):
        return importlib.import_module("OpenImageIO")
    for folder in sys.path:
        for file in Path(folder).glob("bpy/*/python/lib/*/site-packages/OpenImageIO/__init__.py"):
            if (spec := importlib.util.spec_from_file_location("OpenImageIO", file)) and spec.loader:
                module = sys.modules["OpenImageIO"] = importlib.util.module_from_spec(spec)
                try:
                    spec.loader.exec_module(module)
                except ImportError:
                    del sys.modules["OpenImageIO"]
                    return None
                return module
    return None
