"""Cameras that the artist has made, moved or duplicated, and what the panel notices."""

import tomllib

import bpy
import numpy as np
import oracle
import pytest
from oracle import role
from planetfall.addon.scene.settings import changing
from planetfall.addon.scene.store.landing import Landing
from planetfall.addon.scene.store.staleness import Staleness, staleness

ops = bpy.ops.planetfall
MOON = 1_737_400.0


def own(name, data=None, parent=None):
    obj = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(obj)
    obj.parent = parent
    return obj


def own_camera(parent):
    bpy.context.scene.camera = camera = own("Mine", bpy.data.cameras.new("Mine"), parent)
    return camera


def on_every_frame(read):
    scene = bpy.context.scene
    return np.array([(scene.frame_set(frame), read())[1] for frame in range(1, 49)])


def farthest_from_the_origin():
    return on_every_frame(lambda: np.linalg.norm(oracle.at(bpy.context.scene.camera))).max()


def cuts():
    return sorted((marker.frame, marker.camera.name) for marker in bpy.context.scene.timeline_markers if marker.camera)


def test_a_cut_from_an_own_camera_survives_and_is_saved_as_what_a_shot_file_can_hold(landed, tmp_path):
    own_camera(role("ship")).location = (0.0, -30.0, 5.0)
    landed.frame_set(30)
    ops.cut_to_camera(camera="chase")
    for operator in (ops.update_shot, ops.reset_path, ops.new_landing):
        operator()
        assert cuts() == [(1, "Mine"), (30, "Chase Camera")] and farthest_from_the_origin() <= 250.0
    ops.save_shot(filepath=str(tmp_path / "shot.toml"))
    camera = tomllib.loads((tmp_path / "shot.toml").read_text(encoding="utf-8"))["camera"]
    assert camera.get("active", "cockpit") == "cockpit" and camera["cuts"] == [{"frame": 30, "camera": "chase"}]
    assert "your own cameras" in oracle.warnings()


@pytest.mark.parametrize("name", ["cockpit_camera", "chase_camera", "ground_camera"])
def test_a_duplicated_camera_is_the_artists_and_can_film(landed, name):
    original = role(name)
    for obj in landed.objects:
        obj.select_set(obj == original)
    bpy.context.view_layer.objects.active = original
    bpy.ops.object.duplicate()
    landed.camera = copy = bpy.context.active_object
    copy.data.lens = 90.0
    ops.update_shot()
    assert role(name) == original and landed.camera == copy and copy.data.lens == 90.0
    assert farthest_from_the_origin() <= 250.0


def test_a_camera_that_copies_the_ships_location_is_at_the_origin_after_each_update(landed):
    own_camera(role("site")).constraints.new("COPY_LOCATION").target = role("ship")
    for _ in range(3):
        ops.update_shot()
        assert farthest_from_the_origin() <= 250.0


def test_a_keyed_camera_on_the_ship_stays_with_it_and_sees_the_moon(landed):
    camera = own_camera(role("ship"))
    for frame, place in ((1, (0.0, -30.0, 5.0)), (48, (20.0, 10.0, 5.0))):
        camera.location = place
        camera.keyframe_insert("location", frame=frame)
    ops.update_shot()
    assert farthest_from_the_origin() <= 250.0
    assert on_every_frame(lambda: np.linalg.norm(oracle.at(camera) - oracle.at(role("ship")))).max() < 31.0

    def sees_the_horizon():
        distance = np.linalg.norm(oracle.at(camera) - oracle.at(role("body_center")))
        return camera.data.clip_end**2 >= distance**2 - (MOON - 2000.0) ** 2

    assert on_every_frame(sees_the_horizon).all()


def test_a_clip_range_that_the_artist_has_typed_stays(landed):
    camera = own_camera(role("ship"))
    camera.data.clip_end = 5000.0
    ops.update_shot()
    assert set(on_every_frame(lambda: camera.data.clip_end)) == {5000.0}


CHANGES = {
    "moved parent": lambda scene: setattr(scene.camera.parent.location, "x", 4000.0),
    "moved camera": lambda scene: setattr(scene.camera.location, "z", 900.0),
    "scaled ship": lambda scene: setattr(role("ship"), "scale", (2.0, 2.0, 2.0)),
    "frame rate": lambda scene: setattr(scene.render, "fps", 30),
}


@pytest.mark.slow
def test_the_panel_notices_each_change_until_the_shot_is_updated(landed):
    own_camera(own("Crane", parent=role("site"))).location = (0.0, -60.0, 20.0)
    ops.update_shot()
    for name, change in CHANGES.items():
        assert set(on_every_frame(lambda: staleness(Landing(landed)))) == {Staleness.CURRENT}, name
        change(landed)
        assert staleness(Landing(landed)) is Staleness.SHOT, name
        ops.update_shot()
        assert farthest_from_the_origin() <= 250.0, name
    assert staleness(Landing(landed)) is Staleness.CURRENT


def test_a_refusal_does_not_outlive_its_file(scene):
    scene.planetfall.use_epoch, scene.planetfall.epoch = True, "teatime"
    assert "teatime" in changing.refusals[scene.session_uid]
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    assert bpy.context.scene.session_uid not in changing.refusals


def test_a_camera_that_no_origin_can_follow_is_named(landed):
    ops.switch_camera(camera="ground")
    follow = role("ground_camera").constraints.new("COPY_LOCATION")
    follow.target, follow.use_offset = role("ship"), True
    ops.update_shot()
    assert farthest_from_the_origin() > 1e6 and "Ground Camera films from up to 1,0" in oracle.warnings()


def test_a_shot_file_says_that_it_takes_over_from_an_own_camera_and_a_late_cut_is_named(landed, write_shot):
    own_camera(role("ship"))
    ops.load_shot(filepath=str(write_shot()))
    assert landed.camera == role("cockpit_camera") and "Mine" in oracle.warnings()
    landed.frame_set(40)
    ops.cut_to_camera(camera="chase")
    next(marker for marker in landed.timeline_markers if marker.name == "Chase").frame = 60
    ops.update_shot()
    assert "before the cut to Chase" in oracle.warnings()
