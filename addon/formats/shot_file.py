"""Shot files: TOML, with paths relative to the file."""

import json
import os
import re
import tomllib
from datetime import datetime
from pathlib import Path
from typing import Any

from ..core.errors import PlanetfallError
from ..core.settings.schema import from_table, to_table, with_paths
from ..core.settings.shot import FORMAT_VERSION, Shot
from .files import decode, read_bytes, write_text

MOST_BYTES = 1_000_000
_WINDOWS_PATH = re.compile(r'^[^#\n]*=\s*"[^"\n]*(?<!\\)\\(?![\\"])[^"\n]*\.\w+"', re.MULTILINE)


def read_shot(path: Path) -> Shot:
    text = decode(read_bytes(path, MOST_BYTES)).replace("\r\n", "\n").replace("\r", "\n")
    try:
        table = _parse(text)
        version = table.pop("version", FORMAT_VERSION)
        if type(version) is not int or version < 1:
            raise PlanetfallError(f"version must be a whole number from 1, not {version!r}.")
        if version > FORMAT_VERSION:
            raise PlanetfallError(
                f"it has format {version}, and this Planetfall reads up to {FORMAT_VERSION}. Update it."
            )
        shot = from_table(Shot, table)
        for key in ("lat", "lon"):
            if key not in table.get("site", {}):
                raise PlanetfallError(f"site.{key} is missing. Add `{key} = ...`, in degrees, under [site].")
        shot.body.resolve()
    except PlanetfallError as error:
        raise PlanetfallError(f"{path.name}: {error}") from None
    folder = path.absolute().parent
    return with_paths(shot, lambda name: os.path.normpath(folder / Path(name.replace("\\", "/"))))


def write_shot(path: Path, shot: Shot) -> None:
    table = to_table(with_paths(shot, lambda name: _relative(name, path.absolute().parent)))
    write_text(path, "\n".join(_lines({"version": FORMAT_VERSION, **table}, "")) + "\n")


def _parse(text: str) -> dict[str, Any]:
    if found := _WINDOWS_PATH.search(text):
        line = text.count("\n", 0, found.end()) + 1
        raise PlanetfallError(
            f"line {line} has a backslash in double quotes. Write the path with / or in 'single quotes'."
        )
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        advice = "Write `key = value`, with text in straight quotes and a point in decimals"
        raise PlanetfallError(f"not valid TOML: {error}. {advice}.") from None


def _relative(name: str, folder: Path) -> str:
    try:
        return Path(os.path.relpath(name, folder)).as_posix()
    except ValueError:  # on another Windows drive
        return Path(name).as_posix()


def _lines(table: dict[str, Any], prefix: str) -> list[str]:
    plain, nested = [], []
    for key, value in table.items():
        if isinstance(value, dict):
            nested += ["", f"[{prefix}{key}]", *_lines(value, f"{prefix}{key}.")]
        elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
            nested += [line for item in value for line in ("", f"[[{prefix}{key}]]", *_lines(item, f"{prefix}{key}."))]
        elif isinstance(value, datetime):
            plain.append(f"{key} = {value.isoformat().replace('+00:00', 'Z')}")
        else:  # TOML spells numbers, booleans, strings and arrays as JSON does
            plain.append(f"{key} = {json.dumps(value, ensure_ascii=False)}".replace("\x7f", "\\u007f"))
    return plain + nested
