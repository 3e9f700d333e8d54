"""A ship's own animation: which one plays, which way and when, and what is left of the artist's keys afterwards."""

import bpy
import landers
import numpy as np
import oracle
import pytest
from landers import findings, stands, use

ops = bpy.ops.planetfall


def heights():
    """Of the ship's lowest point over its origin, late in orbit and at the end."""
    found = []
    for frame in (14, 48):
        bpy.context.scene.frame_set(frame)
        matrix = oracle.world(oracle.role("ship"))
        found.append(((landers.vertices() - matrix[:3, 3]) @ matrix[:3, 2]).min())
    return pytest.approx(found, abs=0.02)


def keyed(owner, path, first, last):
    for frame, value in ((1, first), (10, last)):
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def rigged(*clips):
    """Its legs reach 1.5 m down when they are out, and 0.5 m when they are in."""
    legs = landers.legged(4)[2:]
    bpy.ops.object.empty_add()
    gear = bpy.context.view_layer.objects.active
    for leg in legs:
        leg.parent = gear
    for name in clips:
        gear.animation_data_create().action = None
        keyed(gear, "location", *[(0, 0, 1), (0, 0, 0)][:: 1 if name == "Deploy" else -1])
        gear.animation_data.action.name = name
        (track := gear.animation_data.nla_tracks.new()).strips.new(name, 1, gear.animation_data.action)
        track.name, track.mute = name, True
    return gear


def test_another_clip_and_its_direction_can_change_at_once(registered, tmp_path, reopen):
    file = landers.saved(tmp_path, "blend", lambda: rigged("Retract", "Deploy"))
    reopen()
    use(file)
    ship = bpy.context.scene.planetfall.ship
    ship.animation, ship.animation_reversed = "Retract", True
    ops.update_shot()
    assert heights() == [-0.5, -1.5] and stands()
    ship.animation, ship.animation_reversed, ship.animation_at = "Deploy", False, "touchdown"
    ship.animation_seconds = 0.1
    ops.update_shot()
    assert "move its feet by 1.00 m after touchdown. Set an earlier" in findings()


def test_a_lone_clip_that_stows_is_doubted(registered, tmp_path, reopen):
    file = landers.saved(tmp_path, "blend", lambda: rigged("Gear_Retract"))
    reopen()
    use(file)
    assert "ship.animation_reversed" in oracle.warnings()


def test_the_artists_keys_come_back_when_they_are_no_longer_tied(landed):
    before = set(landed.objects)
    gear = rigged("Deploy")
    own, action, ship = set(landed.objects) - before, gear.animation_data.action, landed.planetfall.ship

    def select():
        for obj in own:
            obj.hide_render = obj.hide_viewport = False
        for obj in landed.objects:
            obj.select_set(obj in own)
        bpy.context.view_layer.objects.active = bpy.data.objects["Hull"]
        ops.use_selected_as_lander()

    select()
    for undo in (lambda: setattr(ship, "use_animation_at", False), lambda: (ops.import_lander(), select())):
        ship.animation_at = "low_gate"
        ops.update_shot()
        assert heights() == [-0.5, -1.5]
        undo()
        ops.update_shot()
        assert gear.animation_data.action == action and len(gear.animation_data.nla_tracks) == 1
        assert heights() == [-1.5, -1.5] and stands()


@pytest.mark.parametrize("how", ["instance", "nodes"])
def test_legs_that_are_keyed_inside_a_part_wait_for_the_low_gate(registered, tmp_path, reopen, how):
    def model():
        legs = landers.legged(4)[2:]
        if how == "instance":
            gear = landers.collected("Gear", legs)
            bpy.context.scene.collection.children.unlink(gear)
            bpy.ops.object.collection_instance_add(collection=gear.name)
            for leg in legs:
                keyed(leg, "delta_location", (0, 0, 1), (0, 0, 0))
            return
        tree = bpy.data.node_groups.new("Gear", "GeometryNodeTree")
        for side in ("INPUT", "OUTPUT"):
            tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
        first, move, last = map(tree.nodes.new, ("NodeGroupInput", "GeometryNodeTransform", "NodeGroupOutput"))
        tree.links.new(first.outputs[0], move.inputs[0])
        tree.links.new(move.outputs[0], last.inputs[0])
        keyed(move.inputs["Translation"], "default_value", (0, 0, 1 / 1.5), (0, 0, 0))
        for leg in legs:
            leg.modifiers.new("Gear", "NODES").node_group = tree

    file = landers.saved(tmp_path, "blend", model)
    reopen()
    use(file)
    assert heights() == [-0.5, -1.5] and stands()
    np.testing.assert_allclose(landers.pads()[:, 2], -1.5, atol=2e-3)
