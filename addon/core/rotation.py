"""How a body is turned, by the models of the IAU Working Group on Cartographic Coordinates and Rotational Elements.

A model gives the north pole's right ascension and declination in the ICRF, and the angle W along the equator from its
ascending node on the ICRF's equator to the prime meridian. Each is linear in time, plus periodic terms. The Moon and
Earth are from the 2009 report. Mars is from the 2015 report, less its terms under 0.001 degrees.
"""

from dataclasses import dataclass

import numpy as np

from .bodies import Body
from .vectors import Floats, floats

DAYS_PER_CENTURY = 36525.0


@dataclass(frozen=True)
class _Model:
    """Degrees. Each pair is a value at J2000 and its rate: a century for the pole, a day for W."""

    ra: tuple[float, float]
    dec: tuple[float, float]
    meridian: tuple[float, float]
    # An angle at J2000, its rate a century, then the amplitudes of its sine in RA, cosine in Dec and sine in W.
    terms: tuple[tuple[float, float, float, float, float], ...] = ()


_MODELS = {
    "moon": _Model(
        (269.9949, 0.0031),
        (66.5392, 0.0130),
        (38.3213, 13.17635815),
        (
            (125.045, -1935.5364525, -3.8787, 1.5419, 3.5610),
            (250.089, -3871.0729050, -0.1204, 0.0239, 0.1208),
            (260.008, 475263.3328725, 0.0700, -0.0278, -0.0642),
            (176.625, 487269.6299850, -0.0172, 0.0068, 0.0158),
            (357.529, 35999.0509575, 0.0, 0.0, 0.0252),
            (311.589, 964468.4993100, 0.0072, -0.0029, -0.0066),
            (134.963, 477198.8693250, 0.0, 0.0009, -0.0047),
            (276.617, 12006.3007650, 0.0, 0.0, -0.0046),
            (34.226, 63863.5132425, 0.0, 0.0, 0.0028),
            (15.134, -5806.6093575, -0.0052, 0.0008, 0.0052),
            (119.743, 131.8406400, 0.0, 0.0, 0.0040),
            (239.961, 6003.1503825, 0.0, 0.0, 0.0019),
            (25.053, 473327.7964200, 0.0043, -0.0009, -0.0044),
        ),
    ),
    "mars": _Model(
        (317.269202, -0.10927547),
        (54.432516, -0.05827105),
        (176.049863, 350.891982443297),
        (
            (79.398797, 0.5042615, 0.419057, 0.0, 0.0),
            (166.325722, 0.5042615, 0.0, 1.591274, 0.0),
            (95.391654, 0.5042615, 0.0, 0.0, 0.584542),
        ),
    ),
    "earth": _Model((0.0, -0.641), (90.0, -0.557), (190.147, 360.9856235)),
}


def _model(body: Body) -> _Model:
    return _MODELS.get(body.name, _MODELS["earth"])


def spin_rate(body: Body) -> float:
    """Degrees a day against the stars."""
    if body.spin is None:
        return _model(body).meridian[1]
    return 360.0 * 24.0 / body.spin if body.spin else 0.0


def _elements(body: Body, days: Floats) -> tuple[Floats, Floats, Floats]:
    """RA, Dec and W in degrees. What the body states replaces that part of the model."""
    model, centuries = _model(body), days / DAYS_PER_CENTURY
    terms = floats(model.terms).reshape(-1, 5)
    angles = np.radians(terms[:, 0] + terms[:, 1] * centuries[:, None])
    sines = np.sin(angles)
    ra = model.ra[0] + model.ra[1] * centuries + sines @ terms[:, 2]
    dec = model.dec[0] + model.dec[1] * centuries + np.cos(angles) @ terms[:, 3]
    meridian = model.meridian[0] + spin_rate(body) * days
    if body.pole_ra is not None:
        ra = np.full_like(days, body.pole_ra)
    elif body.spin is None:  # these terms mostly undo the swing of the node, so they go with the model's own RA
        meridian = meridian + sines @ terms[:, 4]
    if body.pole_dec is not None:
        dec = np.full_like(days, body.pole_dec)
    return ra, dec, meridian


def orientation(body: Body, days: Floats) -> Floats:
    """Matrices (n, 3, 3) from ICRF to body-fixed axes, `days` (n) of Terrestrial Time after J2000."""
    ra, dec, meridian = (np.radians(angle) for angle in _elements(body, days))
    cos_ra, sin_ra, cos_dec, sin_dec = np.cos(ra), np.sin(ra), np.cos(dec), np.sin(dec)
    node = np.stack([-sin_ra, cos_ra, np.zeros_like(ra)], axis=-1)
    beyond = np.stack([-sin_dec * cos_ra, -sin_dec * sin_ra, cos_dec], axis=-1)
    pole = np.stack([cos_dec * cos_ra, cos_dec * sin_ra, sin_dec], axis=-1)
    cos_w, sin_w = np.cos(meridian)[:, None], np.sin(meridian)[:, None]
    return floats(np.stack([cos_w * node + sin_w * beyond, cos_w * beyond - sin_w * node, pole], axis=-2))
