"""A small single-stroke alphabet, so that a picture can be labelled where there is no Blender and so no font.

Each character is followed by its strokes. A stroke is points, each two digits: x, then y, with the baseline at 2, small
letters reaching 7 and capitals 9. A stroke that starts with ~ has its corners rounded.
"""

import unicodedata
from functools import cache

import numpy as np

from ..vectors import Floats, floats
from .figure import joined

_ALPHABET = """
A 023962 1454 | B 0209 ~0949463606 ~063646423202 | C ~5849190803124253 | D 0209 ~093958533202 | E 49090242 0636
F 490902 0636 | G ~584919080312425355 5535 | H 0209 5259 0656 | I 0209 | J ~39332202 | K 0209 4905 1642 | L 090242
M 0209336962 | N 02095259 | O ~39190803124253584939 | P 0209 ~093948463505 | Q ~39190803124253584939 3451
R 0209 ~093948463505 2542 | S ~483919080716354443321203 | T 0949 2922 | U ~090312425359 | V 093269 | W 0922486289
X 0259 0952 | Y 092549 2522 | Z 09490242 | a ~0617374642 ~45150403123243 | b 0902 ~0617374643321203
c ~4637170603123243 | d 4942 ~4637170603123243 | e 0545 ~454637170603123243 | f ~39191712 0737
g ~4741301001 ~4637170603123243 | h 0902 ~0617374642 | i 0207 0909 | j ~171000 1919 | k 0902 3704 1542 | l 0902
m 0702 ~06173732 ~36476762 | n 0702 ~0617374642 | o ~27170603123243463727 | p 0700 ~0617374643321203
q 4740 ~4637170603123243 | r 0702 ~051737 | s ~46371706053544433212 1203 | t ~19131232 0737 | u ~0703123243 4742
v 072247 | w 0712375267 | x 0247 0742 | y 0722 ~47221000 | z 07470242 | 0 ~29190803123243483929 | 1 082922 0242
2 ~081939484602 0242 | 3 ~08193948473626 ~26364543321203 | 4 32390444 | 5 491906 ~0617374643321203
6 ~483919080312324345361604 | 7 094912 | 8 ~26160708193948473626 ~26160503123243453626 | 9 ~031232434839190806153547
. 1212 | , 1301 | : 0202 0606 | - 0535 | _ 0141 | / 0139 | ( ~29070321 | ) ~09272301 | = 0444 0646 | + 0545 2327
° ~190907272919 | ? ~08193948472524 2222
"""
_GLYPHS = {entry[0]: entry[2:] for line in _ALPHABET.strip().splitlines() for entry in line.split(" | ")}
_GAP, _SPACE = 1.8, 3.4
CAPITAL = 7.0  # the height of one


def strokes(words: str) -> tuple[Floats, float]:
    """Segments (n, 2, 2) from the start of the baseline, and the width. Accents are dropped."""
    parts, x = [np.zeros((0, 2, 2))], 0.0
    for letter in unicodedata.normalize("NFD", words):
        if letter == " ":
            x += _SPACE
        elif not unicodedata.combining(letter):
            glyph = _glyph(letter if letter in _GLYPHS else "?")
            parts.append(glyph + np.array([x, -2.0]))
            x += float(glyph[..., 0].max()) + _GAP
    return floats(np.concatenate(parts)), max(x - _GAP, 0.0)


@cache
def _glyph(letter: str) -> Floats:
    segments = []
    for stroke in _GLYPHS[letter].split():
        points = floats([int(digit) for digit in stroke.lstrip("~")]).reshape(-1, 2)
        for _ in range(2 if stroke.startswith("~") else 0):  # Chaikin's corner cutting
            cuts = floats([[0.75, 0.25], [0.25, 0.75]]) @ joined(points)
            points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
        segments.append(joined(points))
    return floats(np.concatenate(segments) * [0.92, 1.0])
