"""What a model stands on, and doubts about its size and stance, for shapes whose answers are plain."""

import itertools

import numpy as np
import pytest
from planetfall.addon.core.settings.ship import SIDES, ModelSettings
from planetfall.addon.core.snap.footing import measure_gear
from planetfall.addon.core.snap.ground import Triangles
from planetfall.addon.core.snap.stance import doubts, fit_matrix

CUBE = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
FACES = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])


def boxes(*parts):
    triangles = np.concatenate([FACES[:, :3], FACES[:, [0, 2, 3]]])
    corners = np.concatenate([triangles + 8 * k for k in range(len(parts))])
    return Triangles(np.concatenate([CUBE * sides + middle for middle, sides in parts]), corners)


def ring(count, radius, z):
    turns = np.arange(count) * 2 * np.pi / count
    return np.column_stack([radius * np.sin(turns), radius * np.cos(turns), np.full(count, z)])


def legged(count):
    return boxes(((0, 0, 0.5), (2, 2, 2)), *((foot, (0.2, 0.2, 1.5)) for foot in ring(count, 2, -0.75)))


@pytest.mark.parametrize("count", [3, 4, 5, 6, 8])
def test_each_leg_gets_a_pad(count):
    gear = measure_gear(legged(count).positions)
    assert gear.offset == 1.5
    assert sorted(gear.pads.round(6).tolist()) == sorted(ring(count, 2, -1.5).round(6).tolist())


@pytest.mark.parametrize(
    ("soles", "half"),
    [
        ([(x, y, -1) for x in (-1, 1) for y in np.linspace(-3, 3, 61)], (1, 3)),
        ([(x, y, -1) for x in np.linspace(-2, 2, 21) for y in np.linspace(-1, 1, 21)], (2, 1)),
        (ring(64, 2**0.5, -1), (1, 1)),
    ],
    ids=["skids", "flat base", "ring"],
)
def test_a_ship_without_legs_stands_on_its_corners(soles, half):
    gear = measure_gear(np.concatenate([soles, CUBE]))
    assert (gear.offset, len(gear.pads)) == (pytest.approx(1), 4)
    np.testing.assert_allclose(np.abs(gear.pads), [(*half, 1)] * 4, atol=1e-9)


def test_a_short_nose_leg_is_found_and_a_low_nozzle_is_not():
    wheels = [((0, -12, -1.5), (0.4, 1, 2)), ((-4, 5, -2), (0.4, 1, 3)), ((4, 5, -2), (0.4, 1, 3))]
    pads = measure_gear(boxes(((0, 0, 1), (5, 30, 5)), *wheels).positions).pads
    np.testing.assert_allclose(pads, [(-4, 5, -3.5), (0, -12, -2.5), (4, 5, -3.5)], atol=0.5)
    assert len(measure_gear(np.concatenate([legged(4).positions, ring(12, 0.3, -1.47)])).pads) == 4


def test_a_thin_boom_is_not_taken_for_a_foot():
    legs = [(foot, (0.2, 0.2, 1.5)) for foot in ring(4, 2, -0.75)]
    ship = boxes(((0, 0, 0.5), (3, 3, 1)), ((8, 0, 0), (16, 0.03, 0.03)), *legs)
    pads = measure_gear(ship.positions, ship.corners).pads
    assert sorted(pads.round(6).tolist()) == sorted(ring(4, 2, -1.5).round(6).tolist())


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("count", [3, 4])
def test_the_cure_stands_a_fallen_ship_up(side, count):
    upright = legged(count)
    fallen = Triangles(upright.positions @ fit_matrix(ModelSettings(up=side))[:3, :3], upright.corners)
    assert [cure.up for cure in doubts(fallen, ModelSettings())[1]] == [side] * (side != "+Z")
    assert doubts(fallen, ModelSettings(up="+Z")) == ([], [])


def test_a_tall_rocket_and_a_plain_box_raise_no_doubt():
    rocket = boxes(((0, 0, 22), (3.7, 3.7, 42)), *((foot, (0.5, 0.5, 6)) for foot in ring(4, 9, 2)))
    for ship in (rocket, boxes(((0, 0, 0), (2, 3, 4))), boxes(((0, 0, 0), (3.7, 3.7, 70)))):
        assert doubts(ship, ModelSettings()) == ([], [])


def test_a_narrow_rocket_that_lies_flat_is_stood_on_its_legs():
    rocket = boxes(((0, 0, 26), (3.7, 3.7, 50)), *((foot, (0.3, 0.3, 5)) for foot in ring(4, 3, 0)))
    fallen = Triangles(rocket.positions @ fit_matrix(ModelSettings(up="+Y"))[:3, :3], rocket.corners)
    assert [cure.up for cure in doubts(fallen, ModelSettings())[1]] == ["+Y"]


def test_a_shuttle_in_inches_is_offered_inches():
    (warning,), cures = doubts(boxes(((0, 0, 0), (936, 1471, 680))), ModelSettings())
    assert "1,471 m" in warning and "ship.scale" in warning
    assert ("Inches: 37.4 m", 0.0254, "") in cures
