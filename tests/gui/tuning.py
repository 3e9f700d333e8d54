"""A designer looks at Local Up, drags a threshold, sweeps and asks for a band."""

import sys

import bpy
import driving as ui
import oracle

ADDON = "bl_ext.user_default.planetfall.addon"


def watch_plots():
    """The label of the live setting in each plot that is drawn from now on."""
    module, labels = sys.modules[f"{ADDON}.panels.overlay_figures"], []
    draw = module.roll_plot

    def watched(approach, traces, *rest):
        labels.append(traces[-1].label)
        return draw(approach, traces, *rest)

    module.roll_plot = watched
    return labels


def job():
    yield from ui.open_tab()
    scene = bpy.context.scene
    scene.planetfall.terrain.quality = "draft"
    yield from ui.click("new_landing")
    yield from ui.wait_for_work()
    scene.frame_set(60)
    yield from ui.show_only("Tune Local Up", "Sweep and Suggest")

    _, y = yield from ui.find("show_plot", across=0.15, below=290)
    below = ui.region().y + ui.region().height - 35 - y
    for across in (0.15, 0.35, 0.55, 0.75):
        yield from ui.press("LEFTMOUSE", ui.region().x + across * ui.region().width, y)
    options = scene.planetfall_tuning
    assert options.show_plot and options.show_shells and options.show_path and options.show_arrows
    yield from ui.screenshot("cockpit")

    yield from ui.click("pin_thresholds", below=below + 160)
    labels = watch_plots()
    yield from ui.drag("outer_threshold", 90, below=below)
    outer = oracle.role("rig")["outer"]
    assert outer > 1.02 and oracle.roll_error(1_737_400.0, outer)[0] < 0.01
    assert len(set(labels)) >= 4 and f"{outer:.4f}" in labels[-1], f"the plot did not follow the drag: {labels}"
    yield from ui.screenshot("dragged")

    yield from ui.click("'ship'", below=below)
    yield from ui.screenshot("side")
    yield from ui.click("'whole'", across=0.6, below=below)
    yield from ui.screenshot("whole")
    yield from ui.click("'back'", across=0.84, below=below)
    yield 0.3
    space = ui.area().spaces.active
    assert space.region_3d.view_perspective == "CAMERA" and space.lock_object is None, space.region_3d.view_perspective

    yield from ui.click("planetfall.sweep", below=below + 240)
    yield from ui.click("suggest_thresholds", below=below + 340)
    assert oracle.role("rig")["outer"] != outer
    yield from ui.screenshot("swept")
    yield from ui.press("Z", *ui.middle(), ctrl=True)
    assert oracle.role("rig")["outer"] == outer, "undo did not take the suggestion back"

    options = bpy.context.scene.planetfall_tuning
    options.show_heat_map = options.show_plot = False
    options.use_ranges = True
    yield from ui.show_only("Tune Local Up", "Grid and Descents", "Side by Side")
    for frame in (1, 130):
        bpy.context.scene.frame_set(frame)
        yield from ui.screenshot(f"frame_{frame}")
    bpy.ops.planetfall.switch_camera(camera="chase")
    bpy.context.scene.frame_set(288)
    yield from ui.screenshot("landed")


ui.start(job)
