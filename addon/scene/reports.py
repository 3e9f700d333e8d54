"""Keeps the last action's warnings with the landing, for the panel."""

import json
from collections.abc import Sequence

from .landing import Landing

_WARNINGS = "_planetfall_warnings"


def keep_warnings(landing: Landing, warnings: Sequence[str]) -> None:
    for rig in landing.all("rig")[:1]:
        rig[_WARNINGS] = json.dumps(list(warnings))


def kept_warnings(landing: Landing) -> list[str]:
    return list(json.loads(landing.recall(_WARNINGS, "[]")))
