"""Small landers made in the open scene, and where a ship's geometry really is."""

import math

import bpy
import numpy as np
import oracle
import planetfall

EXPORTERS = {
    "glb": lambda path: bpy.ops.export_scene.gltf(filepath=path),
    "gltf": lambda path: bpy.ops.export_scene.gltf(filepath=path, export_format="GLTF_SEPARATE"),
    "fbx": lambda path: bpy.ops.export_scene.fbx(filepath=path),
    "obj": lambda path: bpy.ops.wm.obj_export(filepath=path),
    "stl": lambda path: bpy.ops.wm.stl_export(filepath=path),
    "usda": lambda path: bpy.ops.wm.usd_export(filepath=path),
    "usdz": lambda path: bpy.ops.wm.usd_export(filepath=path),
    "blend": lambda path: bpy.ops.wm.save_as_mainfile(filepath=path, copy=True),
}


def box(name, middle, sides):
    bpy.ops.mesh.primitive_cube_add(size=1, location=middle)
    obj = bpy.context.view_layer.objects.active
    obj.name, obj.scale = name, sides
    return obj


def legged(count, at=(0, 0, 0)):
    """A hull over `count` legs, whose soles are 2 m from its axis and 1.5 m under `at`. Returns its objects."""
    turns = np.arange(count) * math.tau / count
    legs = [box("Leg", np.add(at, (2 * math.sin(a), -2 * math.cos(a), -0.75)), (0.2, 0.2, 1.5)) for a in turns]
    return [box("Hull", at, (4.2, 4.2, 0.4)), box("Cabin", np.add(at, (0, 0, 0.9)), (1.5, 1.5, 1.5)), *legs]


def saved(folder, suffix, make):
    """Makes a model in an empty file, and exports it."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    make()
    try:
        EXPORTERS[suffix](str(path := folder / f"lander.{suffix}"))
    except AttributeError:
        return None
    return path


def vertices():
    """In the world, all that the ship shows."""
    found, ship = [], oracle.role("ship")
    family = set(ship.children_recursive)
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        owner = (each.parent if each.is_instance else each.object).original
        if each.object.type == "MESH" and owner in family and not owner.hide_render and each.matrix_world.determinant():
            found += [(each.matrix_world @ vertex.co)[:] for vertex in each.object.data.vertices]
    return np.array(found)


def lowest():
    """How far the ship's geometry is above the ground."""
    points = vertices()
    return min(oracle.clearances(points[np.argsort(points[:, 2])[:64]]))


def pads():
    to_ship = np.linalg.inv(oracle.world(oracle.role("ship")))
    return np.array(sorted((to_ship @ oracle.world(pad))[:3, 3].round(3).tolist() for pad in oracle.roles("foot_pad")))


def use(file, **options):
    """Imports a model into the landing, and goes to its last frame."""
    bpy.ops.planetfall.import_lander(filepath=str(file), **{"measure": True} | options)
    bpy.context.scene.frame_set(bpy.context.scene.frame_end)


def select(objects):
    for obj in bpy.context.scene.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0]
    bpy.ops.planetfall.use_selected_as_lander()
    bpy.context.scene.frame_set(48)


def stands():
    return abs(lowest()) < 0.06 and planetfall.check().passed


def findings():
    return " ".join(f"{finding.code}: {finding.message}" for finding in planetfall.check().findings)


def collected(name, objects, parent=None):
    """Moves objects from the scene's own collection into a new one."""
    (parent or bpy.context.scene.collection).children.link(home := bpy.data.collections.new(name))
    for obj in objects:
        bpy.context.scene.collection.objects.unlink(obj)
        home.objects.link(obj)
    return home
