"""Whether a heightmap is believable, given the model under it."""

from pathlib import Path

import numpy as np

from ...core.heights.layers import Stack, Surface, compare
from ...core.settings.heightmap import HeightmapSettings

LIKELY_FACTORS = (0.001, 0.01, 0.1, 0.3048, 0.5, 2.0, 10.0, 1000.0)


def disagreement(settings: HeightmapSettings, surface: Surface, below: Stack) -> tuple[str, ...]:
    """A warning if it is further off than the coarseness of the model explains, with the cure where one stands out."""
    own, model = compare(surface, below)
    if below.has_sea:  # the model has no sea bed
        own, model = own[(own > 0.0) | (model > 0.0)], model[(own > 0.0) | (model > 0.0)]
    if not own.size or not below.base:
        return ()
    misfit = float(np.median(np.abs(own - model)))
    # A tile that spans few of the model's samples may sit in a crater or on a peak that the model cannot show.
    spanned = max(surface.pyramid.shape) * surface.resolution / below.base.resolution
    if misfit < (400.0 + 0.1 * float(np.std(model)) if spanned > 10.0 else 1500.0):
        return ()
    factor = min(LIKELY_FACTORS, key=lambda k: float(np.median(np.abs(k * own - model))))
    cure = "Check its Scale, Offset, Units and placement"
    if np.median(np.abs(factor * own - model)) < 0.35 * misfit and np.std(model) > 0.0:
        cure = f"It would fit at {factor:g} times its Scale (scale)"
    return (f"{Path(settings.path).name} disagrees with the model under it by about {misfit:,.0f} m. {cure}.",)
