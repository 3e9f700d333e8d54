"""What the viewport and the sidebar are left with. The jobs in gui/ work them by mouse."""

import math

import bpy
import pytest
from planetfall.addon.core.sites import site_at
from planetfall.addon.scene import viewport
from planetfall.addon.scene.landing import Landing
from planetfall.addon.scene.previews.preview_key import scene_key


def layout_view():
    return next(area.spaces.active for area in bpy.data.screens["Layout"].areas if area.type == "VIEW_3D")


def test_a_built_file_opens_on_its_shot_under_a_sky_that_thins_with_height(cli, write_shot, tmp_path):
    shot = write_shot(body={"name": "mars"}, terrain={"synthetic_detail": False})
    assert cli("build", shot, "-o", tmp_path / "mars.blend")[0] == 0
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "mars.blend"), load_ui=True)
    view, scene = layout_view(), bpy.context.scene
    assert view.region_3d.view_perspective == "CAMERA" and view.shading.background_type == "WORLD"
    assert view.clip_end > 1e5 and not view.overlay.show_floor
    scene.frame_set(1)
    assert max(scene.world.color) < 1e-3
    scene.frame_set(48)
    assert scene.world.color.r > 0.3 > scene.world.color.b


def test_solid_modes_light_turns_with_the_sun_unless_the_artist_has_chosen_one(landed):
    def turn_for(azimuth):
        landed.planetfall.light.sun_azimuth = azimuth
        bpy.ops.planetfall.snap_to_surface()
        viewport.show_landing(Landing(landed), bpy.data.screens["Layout"], through_camera=True)
        return math.degrees(shading.studiolight_rotate_z)

    shading = layout_view().shading
    east = turn_for(90.0)
    assert shading.use_world_space_lighting and (turn_for(130.0) - east) % 360.0 == pytest.approx(40.0, abs=0.01)
    shading.studio_light, shading.studiolight_rotate_z = "rim.sl", 0.0
    assert turn_for(10.0) == 0.0 and shading.studio_light == "rim.sl"


def test_preview_options_are_saved_and_leave_rendered_frames_good(landed, tmp_path):
    key, options = scene_key(landed, None), landed.planetfall_previews
    options.preview.camera, options.preview.size, options.comparison.step = "chase", (320, 180), 5
    landed.planetfall_tuning.steps = 7
    assert scene_key(landed, None) == key
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "kept.blend"), compress=False)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "kept.blend"))
    options = bpy.context.scene.planetfall_previews
    assert (options.preview.camera, options.preview.size[:], options.comparison.step) == ("chase", (320, 180), 5)


@pytest.mark.parametrize(
    ("place", "key"),
    [
        (("moon", 26.132, 3.634), "apollo15"),
        (("mars", 22.27, 312.05), "viking1"),
        (("moon", 26.14, 3.634), None),
        (("mars", 26.132, 3.634), None),
    ],
)
def test_a_known_site_is_recognised_by_its_place(place, key):
    assert getattr(site_at(*place), "key", None) == key
