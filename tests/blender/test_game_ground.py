"""The game's surface in the scene, what is exported from it, and the web page."""

import io
import json
from base64 import b64decode

import bpy
import numpy as np
import oracle
import planetfall
import pytest
from browser import run_in
from game import LAT, LON, RADIUS, TABLES, play
from PIL import Image


@pytest.fixture
def on_the_games(scene, node, tmp_path, write_shot):
    """A shot on the game's triangles, and their height at its site by the Three.js game."""
    ((height,),) = play(node, tmp_path, {"probes": [(LAT, LON)], "cube": "plain", "otherDiagonal": True})
    body = TABLES["body"] | {"name": "</script><img src=x onerror=alert(1)>@rules@"}
    shot = write_shot(**TABLES | {"body": body, "game": {"depth": 3, "cube": "plain", "other_diagonal": True}})
    bpy.ops.planetfall.load_shot(filepath=str(shot))
    return shot, height


@pytest.mark.parametrize("name", ["track.json", "track.csv"])
def test_the_ship_stands_where_the_game_has_it_and_its_track_verifies(on_the_games, scene, tmp_path, name):
    shot, height = on_the_games
    report = planetfall.check(scene)
    assert not report.invented_detail and not oracle.roles("rocks") and report.worst["gap"] < 1e-3
    planetfall.export(scene, tmp_path / name)
    verdict = planetfall.verify(shot, tmp_path / name)
    assert verdict.passed and verdict.unchecked == [] and verdict.worst["snap"] < 1e-3 > verdict.worst["drift"]
    if name == "track.json":
        last = json.loads((tmp_path / name).read_text())["frames"][-1]
        assert last["landed"] and np.linalg.norm(last["position"]) == pytest.approx(RADIUS + height + 4.56, abs=1e-3)


def test_a_films_track_says_so_and_its_offset_is_the_one_it_stands_at(landed, tmp_path, write_shot):
    warnings = planetfall.export(landed, tmp_path / "track.json").warnings
    landed.frame_set(landed.frame_end)
    offset = json.loads((tmp_path / "track.json").read_text())["groundContactOffset"]
    assert (
        offset == pytest.approx(oracle.ship_height(), abs=1e-3)
        and abs(offset - 4.56) > 1e-3
        and "Radial" in warnings[0]
    )
    verdict = planetfall.verify(write_shot(), tmp_path / "track.json")
    assert verdict.passed and verdict.unchecked == ["snap"]


def test_with_no_heights_there_is_no_terrain_and_the_ship_keeps_its_place(landed, tmp_path, write_shot):
    (tmp_path / "log.csv").write_text("time,lat,lon,altitude,landed\n0,0,0.5,400,0\n20,0,0,30,1\n25,0,0,30,1\n")
    tables = {
        "body": {"name": "Plain", "radius": 6200},
        "site": {"lat": 0, "lon": 0},
        "descent": {"trajectory": "log.csv"},
    }
    bpy.ops.planetfall.load_shot(filepath=str(write_shot(**tables, terrain={"surface": "game"})))
    landed.frame_set(landed.frame_end)
    assert not oracle.roles("terrain") and not oracle.roles("rocks") and "Terrain (Site)" not in bpy.data.objects
    assert oracle.in_site(oracle.role("ship"))[2] == pytest.approx(30.0, abs=1e-3)
    report = planetfall.check(landed)
    assert "contact" in report.unchecked and not any("out of date" in warning for warning in report.warnings)
    assert planetfall.export(landed, tmp_path / "a.html").warnings == []
    landed.planetfall.terrain.surface = "film"
    bpy.ops.planetfall.update_shot()
    assert oracle.in_site(oracle.role("ship"))[2] == pytest.approx(4.56, abs=0.1)


def test_check_can_limit_the_roll_in_seconds_of_flight(landed):
    rate = planetfall.check(landed).worst["flight_roll_rate"]
    assert 0.3 < rate < 1.0
    landed.planetfall.check.max_flight_roll_rate = 0.9 * rate
    assert ["second of flight" in finding.message for finding in planetfall.check(landed).findings] == [True]


def test_the_survey_button_writes_its_maps(scene, tmp_path):
    scene.planetfall_tuning.bodies, scene.planetfall.inner_threshold = {"titan"}, 1.002
    bpy.ops.planetfall.survey(directory=str(tmp_path))
    table = json.loads((tmp_path / "thresholds.json").read_text())
    assert {name: row["innerThreshold"] for name, row in table.items()} == {"titan": 1.002, "moon": 1.008}
    assert (tmp_path / "moon.png").is_file()


@pytest.mark.slow
def test_the_page_plays_what_blender_does(on_the_games, scene, tmp_path):
    def cameras():
        planetfall.export(scene, tmp_path / "track.json")
        return np.array([frame["quaternion"] for frame in json.loads((tmp_path / "track.json").read_text())["frames"]])

    bpy.ops.planetfall.export_page(filepath=str(page := tmp_path / "landing.html"))
    expected = [cameras()]
    scene.planetfall.outer_threshold, scene.planetfall.inner_threshold = 1.03, 1.005
    expected.append(cameras())
    scene.planetfall.local_up = False
    expected.append(cameras())
    seen = run_in(
        page,
        """
        const all = () => Array.from({ length: 48 }, (_, k) => (set("scrubber", "value", k),
        page.cockpit.quaternion.toArray())); const cameras = [all()], peak = element("peak").textContent; set("outer",
        "value", 1.03), set("inner", "value", 1.005), cameras.push(all()); set("local-up", "checked", false),
        cameras.push(all()); const snapped = page.drawnShip.position.z; set("outside", "checked", true); const picture =
        await drawn(); set("physics", "checked", true); const text = element("title").textContent, images =
        document.images.length; return { cameras, peak, picture, gap: page.drawnShip.position.z - snapped, text, images
        }; """,
    )
    for theirs, blenders in zip(np.array(seen["cameras"]), expected, strict=True):
        apart = np.minimum(*(np.linalg.norm(theirs + sign * blenders, axis=1) for sign in (1, -1)))
        assert np.degrees(2.0 * apart).max() < 0.01
    layer = {key: value for key, value in TABLES["terrain"]["heightmaps"][0].items() if key != "path"}
    (bilinear,) = planetfall.probe(tmp_path / "world.r32", [(LAT, LON)], **layer).heights
    assert seen["gap"] == pytest.approx(bilinear - on_the_games[1], abs=2e-3)
    assert seen["text"].startswith("</script><img") and "@rules@" in seen["text"] and seen["images"] == 0
    scene.planetfall.local_up, scene.planetfall.inner_threshold, scene.planetfall.outer_threshold = True, 1.01, 1.02
    assert float(seen["peak"].split()[-3][:-1]) == pytest.approx(
        planetfall.check(scene).worst["flight_roll_rate"], rel=0.01
    )
    pixels = np.asarray(Image.open(io.BytesIO(b64decode(seen["picture"].partition(",")[2]))).convert("RGB"), int)
    assert pixels[-20:].mean() > 30 and (pixels[..., 0] > pixels[..., 2] + 40).sum() > 50  # lit ground, and gold foil
    assert page.stat().st_size < 25e6 and b"three.js authors" in page.read_bytes()
