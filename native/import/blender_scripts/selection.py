"""Which objects are exported, in a hierarchy that glTF can hold."""

import re

import bpy
import numpy
from job import COLLIDER_NAMES, warn
from mathutils import Matrix
from sources import find_image

UNDRAWN_COLLIDER = re.compile(r"^U(CX|BX|SP|CP)_|(?i:-(conv)?colonly)(\.\d+)?$")
CONTENT_OBJECTS = {"MESH", "CURVE", "SURFACE", "FONT", "LIGHT", "CAMERA", "ARMATURE"}
LEFT_OUT_OBJECTS = {
    "META": "a metaball",
    "VOLUME": "a volume",
    "CURVES": "hair",
    "POINTCLOUD": "a point cloud",
    "GPENCIL": "a Grease Pencil drawing",
    "GREASEPENCIL": "a Grease Pencil drawing",
}


def instanced_by(thing):
    return thing.instance_collection if thing.instance_type == "COLLECTION" else None


def is_undrawn_collider(thing):
    return COLLIDER_NAMES == "true" and UNDRAWN_COLLIDER.search(thing.name)


def is_shown(thing, collection_is_hidden):
    group = thing
    while group and (group == thing or group.type == "EMPTY"):
        if is_undrawn_collider(group):
            return True
        group = group.parent
    is_unseen = thing.type == "MESH" and not thing.visible_camera
    return not (collection_is_hidden or thing.hide_render or is_unseen)


def gather_placed(layer, is_hidden, placed):
    """Adds what is rendered where it stands, and not only through an instance."""
    is_hidden = is_hidden or layer.collection.hide_render
    if not layer.exclude:
        placed.update(thing for thing in layer.collection.objects if is_shown(thing, is_hidden))
    for child in layer.children:
        gather_placed(child, is_hidden, placed)


def gather_instanced(collection, is_hidden, shown):
    is_hidden = is_hidden or collection.hide_render
    for thing in collection.objects:
        if thing not in shown and is_shown(thing, is_hidden):
            shown.add(thing)
            if instanced_by(thing):
                gather_instanced(instanced_by(thing), False, shown)
    for child in collection.children:
        gather_instanced(child, is_hidden, shown)


def keep_in_scene(objects):
    """The exporter takes all that the scene holds, even in an excluded collection."""
    top = bpy.context.scene.collection
    held = set(top.objects)
    for thing in sorted(objects - held, key=lambda thing: thing.name):
        top.objects.link(thing)
    for thing in held - objects:
        top.objects.unlink(thing)
    for child in list(top.children):
        top.children.unlink(child)


def gather_supports(shown):
    """The hidden objects that those shown hang from, or are bent by."""
    supports, queue = set(), list(shown)
    for thing in queue:
        rigs = [each.object for each in thing.modifiers if each.type == "ARMATURE"]
        for other in [thing.parent, *rigs]:
            if other and other not in shown and other not in supports:
                supports.add(other)
                queue.append(other)
    return supports


def choose_objects():
    """Leaves only what is to be exported renderable, and gives those objects."""
    placed, layer = set(), bpy.context.view_layer
    gather_placed(layer.layer_collection, False, placed)
    shown = set(placed)
    for collection in set(map(instanced_by, placed)) - {None}:
        gather_instanced(collection, False, shown)
    keep_in_scene(placed | gather_supports(placed) | (set(layer.objects) - shown))

    for thing in gather_supports(shown):
        if thing.type == "MESH":
            thing.modifiers.clear()
            thing.data = bpy.data.meshes.new(thing.name)
        if thing.type in ("MESH", "EMPTY", "ARMATURE"):
            thing.instance_type = "NONE"
            shown.add(thing)

    for collection in bpy.data.collections:
        collection.hide_render = collection.hide_viewport = False
    for thing in bpy.data.objects:
        thing.hide_render, thing.hide_viewport = thing not in shown, False

    # Some exporters take every object of an instanced collection, and every child of those.
    bpy.context.view_layer.update()
    for collection in {thing.instance_collection for thing in shown} - {None}:
        for thing in set(collection.all_objects) - shown:
            place = thing.matrix_world.copy()
            thing.parent, thing.matrix_world = None, place
            for holder in thing.users_collection:
                holder.objects.unlink(thing)
    return sorted(shown, key=lambda thing: thing.name)


def size_empty_collider(thing):
    """An empty that is a collider becomes a box, whose size glTF can only give as a scale."""
    thing.scale *= thing.empty_display_size
    if thing.empty_display_type == "SPHERE" and not thing.name.startswith("USP_"):
        warn(f"the collider of the empty '{thing.name}' is a box: name it USP_ for a sphere")


def check_object(thing):
    if thing.type in LEFT_OUT_OBJECTS:
        warn(f"'{thing.name}' is left out: it is {LEFT_OUT_OBJECTS[thing.type]}, not a mesh")
    elif thing.type == "LIGHT" and thing.data.type == "AREA":
        warn(f"the area light '{thing.name}' is left out: use a point, spot or sun light")
    for system in thing.particle_systems:
        if system.settings.render_type not in ("NONE", "OBJECT", "COLLECTION"):
            warn(f"the particles of '{thing.name}' are left out")
        elif system.settings.type == "EMITTER":
            warn(f"the motion of the particles of '{thing.name}' is left out")
    for modifier in thing.modifiers:
        image = getattr(getattr(modifier, "texture", None), "image", None)
        if image:
            find_image(image)


def add_placeholder(objects):
    """A library of materials or node groups is a sound file, but a model needs some content."""
    if not any(thing.type in CONTENT_OBJECTS or is_undrawn_collider(thing) for thing in objects):
        warn("its scene has nothing to render")
        placeholder = bpy.data.objects.new("Empty", None)
        placeholder["empty"] = True
        bpy.context.scene.collection.objects.link(placeholder)


def is_sheared(matrix):
    x, y, z = (axis.normalized() for axis in matrix.to_3x3().col)
    return max(abs(x.dot(y)), abs(y.dot(z)), abs(z.dot(x))) > 1e-3


def add_empty(beside, job):
    empty = bpy.data.objects.new(f"{beside.name} {job}", None)
    for collection in beside.users_collection:
        collection.objects.link(empty)
    return empty


def needs_stretch(thing):
    """Whether undoing its parent's uneven scale takes a shear, which no single node has."""
    if (
        not thing.parent
        or thing.find_armature()
        or thing.parent.instance_type in ("VERTS", "FACES")
    ):
        return False
    inverse = thing.matrix_parent_inverse
    may_turn = thing.animation_data or thing.constraints
    is_uneven = is_sheared(inverse) or max(inverse.to_scale()) / 1.001 > min(inverse.to_scale()) > 0
    return is_sheared(inverse @ thing.matrix_basis) or (may_turn and is_uneven)


def add_stretch(thing):
    """Any matrix is a turn, a scale and a turn. A new parent takes the first two."""
    inverse = thing.matrix_parent_inverse.copy()
    outer, scale, inner = numpy.linalg.svd(numpy.array(inverse.to_3x3()))
    outer_sign, inner_sign = numpy.sign(numpy.linalg.det([outer, inner]))
    stretch = add_empty(thing, "Stretch")
    for name in ("parent", "parent_type", "parent_bone", "parent_vertices"):
        setattr(stretch, name, getattr(thing, name))
    stretch.location, stretch.scale = inverse.translation, scale * outer_sign * inner_sign
    stretch.rotation_euler = Matrix(outer * outer_sign).to_euler()
    thing.parent_type, thing.parent_bone, thing.parent = "OBJECT", "", stretch
    thing.matrix_parent_inverse = Matrix(inner * inner_sign).to_4x4()
    return stretch


def move_instance_to_child(thing):
    """The exporter loses or misplaces the other children of a collection's instance."""
    child = add_empty(thing, "Instance")
    child.parent, child.instance_type = thing, "COLLECTION"
    child.instance_collection, thing.instance_type = thing.instance_collection, "NONE"
    return child


def mend_hierarchy(objects):
    """Gives the empties that it adds."""
    added = [add_stretch(thing) for thing in objects if needs_stretch(thing)]
    parents = {thing.parent for thing in objects + added}
    crowded = [thing for thing in objects if thing in parents and instanced_by(thing)]
    return added + [move_instance_to_child(thing) for thing in crowded]
