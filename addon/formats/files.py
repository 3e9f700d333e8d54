"""Reads and writes whole files, with errors that say what to do and no half-written output."""

import codecs
import os
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..core.errors import PlanetfallError

ASSETS = Path(__file__).resolve().parents[2] / "assets"
_QUICK_TO_READ = 64_000_000  # bytes


def read_bytes(path: Path, most: int) -> bytes:
    try:
        if not path.is_file():
            raise PlanetfallError(f"{path} {'is not a file' if path.exists() else 'does not exist'}. Check the path.")
        if (size := path.stat().st_size) > most:
            raise PlanetfallError(f"{path.name} holds {size:,} bytes, and the limit is {most:,}. Is it the right file?")
        return path.read_bytes()
    except OSError as error:
        raise PlanetfallError(f"{path} cannot be read: {error.strerror}. Check the path and its permissions.") from None


def stamp(path: Path) -> str:
    """Changes when the file does. Copying changes times too, so only a file too large to read goes by its time."""
    try:
        facts = path.stat()
        version = zlib.crc32(path.read_bytes()) if facts.st_size <= _QUICK_TO_READ else facts.st_mtime_ns
    except OSError as error:
        raise PlanetfallError(f"{path} cannot be read: {error.strerror}. Correct its path, or remove it.") from None
    return f"{path.name} {facts.st_size} {version}"


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8 or UTF-16, with or without a mark, or else Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if data[:200].count(0) > len(data[:200]) // 3:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a neighbouring path to write to, which takes the place of `path` only once it is whole."""
    if path.is_dir():
        raise PlanetfallError(f"{path} is a folder. Name a file in it.")
    partial = path.with_name(f".{uuid.uuid4().hex[:8]}.partial{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(path)
    except OSError as error:
        raise PlanetfallError(f"{path} cannot be written: {error.strerror}. Choose another place.") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="")
