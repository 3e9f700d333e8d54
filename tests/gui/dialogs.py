"""Builds that start from a dialog or a click in the viewport."""

import bpy
import driving as ui
import oracle


def invoke(operator, **options):
    with bpy.context.temp_override(window=ui.window(), area=ui.area(), region=ui.region("WINDOW")):
        operator("INVOKE_DEFAULT", True, **options)
    yield 0.5


def job():
    yield from ui.open_tab()
    shot = ui.OUT / "shot.toml"
    shot.write_text('site = {lat = 10, lon = 20}\ndescent.frames = 48\n[terrain]\nquality = "draft"\nrock_density = 0')
    yield from invoke(bpy.ops.planetfall.load_shot, filepath=str(shot))
    yield from ui.press("RET", *ui.middle())
    yield from ui.wait_for_work()
    site = bpy.context.scene.planetfall.site
    assert oracle.roles("terrain") and site.lon == 20.0

    bpy.context.scene.frame_set(12)
    yield from invoke(bpy.ops.planetfall.pick_site)
    yield from ui.press("LEFTMOUSE", *ui.middle())
    yield from ui.wait_for_work()
    assert 0.01 < abs(site.lon - 20.0) < 20.0 and abs(site.lat - 10.0) < 1.0, (site.lat, site.lon)

    ground = min(oracle.roles("terrain"), key=lambda obj: len(obj.data.vertices))
    ground.data.vertices[0].co.z += 1.0
    yield from invoke(bpy.ops.planetfall.update_shot, rebuild_terrain=True)
    yield from ui.press("ESC", *ui.middle())
    yield from ui.wait_for_work()
    assert not any(obj.name.startswith("Sculpted") for obj in bpy.data.objects), "it did not ask"
    yield from invoke(bpy.ops.planetfall.update_shot, rebuild_terrain=True)
    yield from ui.press("RET", *ui.middle())
    yield from ui.wait_for_work()
    assert any(obj.name.startswith("Sculpted") for obj in bpy.data.objects)


ui.start(job)
