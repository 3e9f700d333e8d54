"""Landers that are spread over several .blend files: linked, overridden or packed."""

import gzip
from importlib.util import find_spec
from pathlib import Path

import bpy
import landers
import numpy as np
import oracle
import pytest
from landers import select, stands, use

ops = bpy.ops.planetfall


def linking(file, library, compress=False, relative=True):
    """Saves a file whose collection Lander is an instance of the library's."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    with bpy.data.libraries.load(str(library), link=True) as (_, taken):
        taken.collections = ["Lander"]
    (holder := bpy.data.objects.new("Holder", None)).instance_type = "COLLECTION"
    holder.instance_collection = taken.collections[0]
    bpy.context.scene.collection.objects.link(holder)
    landers.collected("Lander", [holder])
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=300, y_subdivisions=300)  # a file is compressed by the megabyte
    bpy.context.view_layer.objects.active.hide_render = True
    if relative:
        taken.collections[0].library.filepath = bpy.path.relpath(str(library), start=str(file.parent))
    bpy.ops.wm.save_as_mainfile(filepath=str(file), compress=compress, relative_remap=False)
    return file


@pytest.fixture
def parts_file(registered, tmp_path):
    (folder := tmp_path / "parts").mkdir()
    return landers.saved(folder, "blend", lambda: landers.collected("Lander", landers.legged(3)))


@pytest.mark.parametrize("how", ["relative", "absolute", "gzip", "zstd", "through another"])
def test_a_library_outside_the_folder_is_refused(parts_file, tmp_path, reopen, how):
    (folder := tmp_path / "ship").mkdir()
    library = linking(folder / "between.blend", parts_file) if how == "through another" else parts_file
    file = linking(folder / "ship.blend", library, compress=how == "zstd", relative=how != "absolute")
    if how == "gzip":
        file.write_bytes(gzip.compress(file.read_bytes(), 1))
    reopen()
    unreadable = how == "zstd" and not find_spec("zstandard")
    with pytest.raises(RuntimeError, match="without Compress" if unreadable else "lander.blend, which is outside its"):
        use(file)
    assert not bpy.data.libraries


def test_a_library_inside_the_folder_is_used_and_missed(parts_file, tmp_path, reopen):
    file = linking(tmp_path / "ship.blend", parts_file, compress=bool(find_spec("zstandard")))
    reopen()
    use(file)
    assert len(landers.pads()) == 3 and stands() and not bpy.data.libraries
    parts_file.unlink()
    reopen()
    with pytest.raises(RuntimeError, match=r"lacks its part Lander: lander\.blend is missing"):
        use(file)


def test_what_blender_packs_from_its_own_assets_comes_along(registered, tmp_path, reopen):
    def smoothed():
        landers.legged(4)
        assets = Path(bpy.utils.system_resource("DATAFILES", path="assets"))
        if bpy.app.version < (5, 0):
            pytest.skip("Blender 4 appends its assets")
        library = assets / "nodes" / "geometry_nodes_essentials.blend"
        with bpy.data.libraries.load(str(library), link=True, pack=True) as (_, taken):
            taken.node_groups = ["Smooth by Angle"]
        bpy.data.objects["Hull"].modifiers.new("Smooth", "NODES").node_group = taken.node_groups[0]

    file = landers.saved(tmp_path, "blend", smoothed)
    reopen()
    for _ in range(2):
        use(file)
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
        bpy.ops.wm.revert_mainfile()
        (hull,) = [obj for obj in oracle.role("ship").children_recursive if obj.modifiers]
        assert hull.modifiers[0].node_group.nodes and stands() and not oracle.warnings()


def linked_into_scene(library, how):
    """Links the library's collection Lander, and returns the objects that then stand for it."""
    scene = bpy.context.scene
    with bpy.data.libraries.load(str(library), link=True) as (_, taken):
        taken.collections = ["Lander"]
    (parts,) = taken.collections
    if how == "objects":
        for obj in parts.objects:
            scene.collection.objects.link(obj)
        return list(parts.objects)
    scene.collection.children.link(parts)
    if how == "override":
        linked, parts = parts, parts.override_hierarchy_create(scene, bpy.context.view_layer)
        if linked in scene.collection.children[:]:
            scene.collection.children.unlink(linked)
    return list(parts.objects)


@pytest.fixture
def jointed_file(registered, tmp_path):
    """Three legs and a cabin that hang from a hull, and a nozzle under it."""

    def jointed():
        hull, *others = parts = landers.legged(3)
        bpy.ops.object.empty_add(location=(0.5, 0, -0.4))
        (nozzle := bpy.context.view_layer.objects.active).name = "nozzle"
        for obj in (*others, nozzle):
            obj.parent, obj.matrix_parent_inverse = hull, hull.matrix_basis.inverted()
        landers.collected("Lander", [*parts, nozzle])

    (folder := tmp_path / "parts").mkdir()
    return landers.saved(folder, "blend", jointed)


@pytest.mark.parametrize("how", ["collection", "objects", "override"])
def test_linked_and_overridden_parts_fly_with_the_rest(jointed_file, tmp_path, reopen, how):
    def assembled():
        linked_into_scene(jointed_file, how)
        landers.box("Mast", (0, 0, 2), (0.1, 0.1, 1))

    file = landers.saved(tmp_path, "blend", assembled)
    reopen()
    use(file, collection="Scene Collection")
    assert len(landers.vertices()) == 6 * 8 and len(landers.pads()) == 3 and stands()
    assert not bpy.data.libraries and not oracle.warnings()
    reopen()
    linked_into_scene(jointed_file, "collection")
    paths = [library.filepath for library in bpy.data.libraries]
    use(file, collection="Scene Collection")
    assert len(landers.vertices()) == 6 * 8 and [library.filepath for library in bpy.data.libraries] == paths
    assert len([obj for obj in bpy.context.scene.objects if obj.library]) == 6


def test_a_part_that_its_library_has_lost_is_named(jointed_file, tmp_path, reopen):
    file = landers.saved(tmp_path, "blend", lambda: (linked_into_scene(jointed_file, "collection"), landers.legged(4)))
    landers.saved(jointed_file.parent, "blend", lambda: landers.collected("Renamed", landers.legged(3)))
    reopen()
    use(file)
    assert "lacks its part Lander: lander.blend is" in oracle.warnings() and not bpy.data.libraries


def test_a_selected_override_is_still_the_lander_in_the_saved_file(jointed_file, tmp_path, reopen):
    reopen()
    select(linked_into_scene(jointed_file, "override"))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    bpy.ops.wm.revert_mainfile()
    to_ship = np.linalg.inv(oracle.world(oracle.role("ship")))
    (nozzle,) = oracle.roles("nozzle")
    assert (to_ship @ oracle.world(nozzle))[:3, 3] == pytest.approx([0.5, 0, -0.4], abs=1e-3)
    assert len(landers.vertices()) == 5 * 8 and stands()
    ops.import_lander()
    overrides = [obj for obj in bpy.context.scene.objects if obj.override_library]
    assert len(overrides) == 6 and all(obj.hide_render for obj in overrides)


def geared():
    """Legs that a rig's keys lower by a metre, through a property of its armature and through shape keys."""
    parts = landers.legged(4)
    bpy.ops.object.armature_add()
    rig = bpy.context.view_layer.objects.active
    for frame, value in ((1, 0.5), (10, 0.0)):
        rig.data["stowed"], rig.pose.bones[0].location.y = value, value
        rig.data.keyframe_insert('["stowed"]', frame=frame)
        rig.pose.bones[0].keyframe_insert("location", frame=frame)
    for leg in parts[2:]:
        leg.shape_key_add()
        for owner, path in ((rig, 'pose.bones["Bone"].location[1]'), (rig.data, '["stowed"]')):
            shape = leg.shape_key_add(from_mix=False)
            for point in shape.data:
                point.co.z += 1 / 1.5
            (driver := shape.driver_add("value").driver).type = "SUM"
            target = driver.variables.new().targets[0]
            target.id_type, target.id, target.data_path = owner.id_type, owner, path
    for obj in parts:
        obj.parent = rig
    landers.collected("Lander", [rig, *parts])


@pytest.mark.parametrize(("how", "rise"), [("own file", 1.0), ("imported override", 1.0), ("selected override", 0.5)])
def test_a_rigs_legs_are_tied_to_the_flight(registered, tmp_path, reopen, how, rise):
    """The armature of a selected override stays linked, so its half of the motion keeps its own frames."""

    def feet(frame):
        bpy.context.scene.frame_set(frame)
        points = np.pad(landers.vertices(), ((0, 0), (0, 1)), constant_values=1)
        return (points @ np.linalg.inv(oracle.world(oracle.role("ship"))).T)[:, 2].min()

    (folder := tmp_path / "parts").mkdir()
    file = library = landers.saved(folder, "blend", geared)
    if how == "imported override":
        file = landers.saved(tmp_path, "blend", lambda: linked_into_scene(library, "override"))
    reopen()
    if how == "selected override":
        select(linked_into_scene(library, "override"))
    else:
        use(file)
    bpy.context.scene.planetfall.ship.animation_at = "low_gate"
    ops.update_shot()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    bpy.ops.wm.revert_mainfile()
    assert feet(12) - feet(48) == pytest.approx(rise, abs=0.01) and stands()


def test_overrides_that_are_older_than_their_library_get_a_warning(jointed_file, tmp_path, reopen):
    file = landers.saved(tmp_path, "blend", lambda: linked_into_scene(jointed_file, "override"))
    bpy.ops.wm.open_mainfile(filepath=str(jointed_file))
    bpy.data.collections["Lander"].objects.link(added := bpy.data.objects["Cabin"].copy())
    assert added.parent
    bpy.ops.wm.save_mainfile()
    reopen()
    use(file)
    assert "was saved before its library changed" in oracle.warnings()
