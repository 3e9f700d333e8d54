"""Files of format 1, which every later version must open whole. The fixtures are never edited or made again."""

import tomllib
from datetime import UTC, datetime
from pathlib import Path

import bpy
import numpy as np
import oracle
import pytest
from planetfall.addon.core.settings.schema import to_table
from planetfall.addon.core.settings.shot import FORMAT_VERSION
from planetfall.addon.formats.shot_file import read_shot
from planetfall.addon.scene.building import staleness
from planetfall.addon.scene.landing import Landing

FIXTURES = Path(__file__).resolve().parent / "fixtures"
RADIUS, OUTER, INNER, OFFSET = 3000.0, 1.05, 1.02, 2.0
REACH = 200.0  # metres: more than a cell of the fixture's coarse terrain


def leaves(value, key=""):
    if not isinstance(value, dict | list):
        return {key: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {path: leaf for name, item in items for path, leaf in leaves(item, f"{key}.{name}").items()}


@pytest.fixture
def old(registered):
    bpy.ops.wm.open_mainfile(filepath=str(FIXTURES / "format1.blend"), load_ui=False)
    return bpy.context.scene


def assert_both_rules_hold(scene, outer=OUTER):
    errors, blends = oracle.roll_errors(RADIUS, outer, INNER)
    assert errors.max() < 0.01 and oracle.crosses_band(blends)
    scene.frame_set(scene.frame_end)
    assert oracle.ship_height(REACH) == pytest.approx(OFFSET, abs=1e-3)


@pytest.mark.parametrize("suffix", ["toml", "blend"])
def test_every_format_has_its_fixtures(suffix):
    assert all((FIXTURES / f"format{number}.{suffix}").is_file() for number in range(1, FORMAT_VERSION + 1))


def test_every_value_of_the_shot_file_is_read():
    written = leaves(tomllib.loads((FIXTURES / "format1.toml").read_text(encoding="utf-8")))
    read = leaves({"version": 1, **to_table(read_shot(FIXTURES / "format1.toml"))})
    for key, value in written.items():
        assert read[key] == (str(FIXTURES / value) if key.endswith((".path", ".model", ".trajectory")) else value), key


def test_the_blend_keeps_its_settings(old):
    settings, shot = old.planetfall, Landing(old).shot
    assert oracle.role("rig")["planetfall_version"] == 1 and staleness(Landing(old)) == ""
    assert (settings.body.name, settings.body.radius, settings.body.gravity) == ("Pebble", RADIUS, 0.5)
    assert (settings.site.lat, settings.site.lon, settings.site.heading) == (20.5, 30.75, 100.0)
    assert (settings.descent.frames, settings.descent.hold, settings.descent.start_altitude) == (24, 4, 400.0)
    assert (settings.terrain.quality, settings.terrain.synthetic_detail) == ("draft", False)
    assert (settings.outer_threshold, settings.inner_threshold) == pytest.approx((OUTER, INNER))
    assert settings.local_up and (settings.camera.lens, settings.check.max_tilt) == (28.0, 20.0)
    assert shot.epoch == datetime(1972, 12, 11, 19, 54, 57, tzinfo=UTC)
    assert [(cut.frame, cut.camera) for cut in shot.camera.cuts] == [(18, "chase")]


def test_the_blend_obeys_both_rules_and_its_rig_is_live(old):
    assert_both_rules_hold(old)
    assert oracle.open_edges() == 0
    old.planetfall.outer_threshold = 1.09
    assert_both_rules_hold(old, outer=1.09)


def test_snap_works_on_the_blend(old):
    old.frame_set(old.frame_end)
    before = oracle.in_site(oracle.role("ship"))
    oracle.role("ship").location = np.add(oracle.role("ship").location[:], (9.0, 0.0, 3.0))
    assert bpy.ops.planetfall.snap_to_surface() == {"FINISHED"}
    assert_both_rules_hold(old)
    assert np.allclose(oracle.in_site(oracle.role("ship")) - before, (9.0, 0.0, 0.0), atol=0.1)


def test_update_shot_works_on_the_blend(old):
    ship = oracle.role("ship")
    old.planetfall.descent.frames, old.planetfall.site.lat = 30, 21.0
    assert bpy.ops.planetfall.update_shot() == {"FINISHED"}
    assert old.frame_end == 30 and oracle.role("ship") == ship and staleness(Landing(old)) == ""
    assert_both_rules_hold(old)
    assert old.camera == oracle.role("chase_camera")
