"""Turning modifiers, shape keys and envelopes into what the exporter takes."""

import bpy
import numpy
from actions import add_track, shape_keys_of
from job import warn

SIMULATIONS = {"CLOTH", "SOFT_BODY", "FLUID", "DYNAMIC_PAINT", "EXPLODE"}


def positions_of(points):
    positions = numpy.empty(3 * len(points), numpy.float32)
    points.foreach_get("co", positions)
    return positions.reshape(-1, 3)


def rigs_of(thing):
    return [each for each in thing.modifiers if each.type == "ARMATURE" and each.show_viewport]


def is_simulation(modifier):
    nodes = getattr(getattr(modifier, "node_group", None), "nodes", ())
    return modifier.type in SIMULATIONS or any(node.type == "SIMULATION_OUTPUT" for node in nodes)


def evaluated_positions(thing):
    evaluated = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh = evaluated.to_mesh()
    positions = positions_of(mesh.vertices) if mesh else numpy.empty((0, 3))
    evaluated.to_mesh_clear()
    return positions


def check_changing_modifiers(objects):
    """Compares each mesh at a few frames, without what its bones and shape keys do."""
    modified = {}
    for thing in objects:
        live = [each for each in thing.modifiers if each.show_viewport and each.type != "ARMATURE"]
        if live and thing.type in ("MESH", "CURVE", "SURFACE", "FONT"):
            modified[thing] = live
    rigs = [rig for thing in modified for rig in rigs_of(thing)]
    for rig in rigs:
        rig.show_viewport = False
    for thing in filter(shape_keys_of, modified):
        thing.show_only_shape_key = True

    scene = bpy.context.scene
    changing = {thing for thing, live in modified.items() if any(map(is_simulation, live))}
    first = {thing: evaluated_positions(thing) for thing in modified}
    for share in (0.07, 0.43, 1) if modified else ():
        scene.frame_set(round(scene.frame_start + share * (scene.frame_end - scene.frame_start)))
        for thing in set(modified) - changing:
            now = evaluated_positions(thing)
            if now.shape != first[thing].shape or not numpy.allclose(now, first[thing], atol=1e-3):
                changing.add(thing)
    scene.frame_set(scene.frame_start)

    for rig in rigs:
        rig.show_viewport = True
    for thing in modified:
        thing.show_only_shape_key = False
        if thing in changing:
            warn(f"the motion that modifiers give '{thing.name}' is left out: use bones")


def weigh_envelopes(thing, rig):
    """As in Blender, they move the vertices that are in no bone's group."""
    bones = [bone for bone in rig.object.data.bones if bone.use_deform]
    thing.data = thing.data.copy()
    groups = thing.vertex_groups
    groups = [groups.get(bone.name) or groups.new(name=bone.name) for bone in bones]
    indices = {group.index for group in groups}
    to_rig = rig.object.matrix_world.inverted_safe() @ thing.matrix_world
    for vertex in thing.data.vertices:
        if rig.use_vertex_groups and any(each.group in indices for each in vertex.groups):
            continue
        place = to_rig @ vertex.co
        for bone, group in zip(bones, groups):
            weight = bone.evaluate_envelope(place) * bone.envelope_weight
            if weight > 0:
                group.add([vertex.index], weight, "REPLACE")
            else:
                group.remove([vertex.index])


def prepare_skin(thing):
    rigs = [rig for rig in rigs_of(thing) if rig.object]
    if len(rigs) > 1:
        warn(f"all but one Armature modifier of '{thing.name}' are left out")
    if thing.parent and thing.parent_type == "ARMATURE" and not rigs:
        warn(f"the skin of '{thing.name}' is left out: give it an Armature modifier")
    for rig in rigs:
        if rig.use_bone_envelopes:
            weigh_envelopes(thing, rig)
        if rig.vertex_group:
            warn(f"the vertex group of the Armature modifier of '{thing.name}' is left out")
        if any(bone.use_deform and bone.bbone_segments > 1 for bone in rig.object.data.bones):
            warn(f"the curves of the bendy bones of '{rig.object.name}' are left out")


def weights_of(thing, group):
    weights = numpy.zeros((len(thing.data.vertices), 1), numpy.float32)
    for vertex in thing.data.vertices:
        for each in vertex.groups:
            if each.group == group.index:
                weights[vertex.index] = each.weight
    return weights


def flatten_shape_keys(thing):
    """Makes each relative to the first, with its vertex group applied."""
    keys = thing.data.shape_keys
    if not keys.use_relative:
        warn(f"the timing of the absolute shape keys of '{thing.name}' is left out")
        return
    basis, *others = keys.key_blocks
    if all(not key.vertex_group and key.relative_key == basis for key in others):
        return
    before = {key.name: positions_of(key.data) for key in keys.key_blocks}
    for key in others:
        offsets = before[key.name] - before[key.relative_key.name]
        if key.vertex_group in thing.vertex_groups:
            offsets *= weights_of(thing, thing.vertex_groups[key.vertex_group])
        key.data.foreach_set("co", (before[basis.name] + offsets).ravel())
        key.vertex_group, key.relative_key = "", basis


def realize_instances(objects):
    """Makes what geometry nodes scatter a part of the mesh, which alone is exported."""
    tree = bpy.data.node_groups.new("Realize", "GeometryNodeTree")
    for side, old_sockets in (("INPUT", "inputs"), ("OUTPUT", "outputs")):
        if hasattr(tree, "interface"):
            tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
        else:
            getattr(tree, old_sockets).new("NodeSocketGeometry", "Geometry")
    kinds = ("NodeGroupInput", "GeometryNodeRealizeInstances", "NodeGroupOutput")
    first, middle, last = (tree.nodes.new(kind) for kind in kinds)
    tree.links.new(first.outputs[0], middle.inputs[0])
    tree.links.new(middle.outputs[0], last.inputs[0])

    for thing in objects:
        if any(each.type == "NODES" and each.show_viewport for each in thing.modifiers):
            thing.modifiers.new("Realize", "NODES").node_group = tree


def modified_mesh(thing, shape):
    thing.active_shape_key_index = shape
    thing.data.update()
    graph = bpy.context.evaluated_depsgraph_get()
    return bpy.data.meshes.new_from_object(
        thing.evaluated_get(graph), preserve_all_data_layers=True, depsgraph=graph
    )


def copy_animation(old, new):
    animation = new.animation_data_create()
    animation.action = old.action
    if getattr(old, "action_slot", None):
        animation.action_slot = old.action_slot
    for driver in old.drivers:
        animation.drivers.from_existing(src_driver=driver)
    for track in old.nla_tracks:
        for strip in track.strips:
            if strip.action and not strip.mute:
                add_track(new, strip.action).name = track.name


def apply_modifiers_to_shape_keys(thing):
    """The exporter would drop the shape keys of a mesh that has modifiers."""
    keys = thing.data.shape_keys
    rigs = rigs_of(thing)
    for rig in rigs:
        rig.show_viewport = False
    thing.show_only_shape_key = True
    meshes = [modified_mesh(thing, shape) for shape in range(len(keys.key_blocks))]
    thing.show_only_shape_key = False
    for rig in rigs:
        rig.show_viewport = True

    for modifier in [each for each in thing.modifiers if each.type != "ARMATURE"]:
        thing.modifiers.remove(modifier)
    thing.data = meshes[0]
    thing.shape_key_clear()
    for old, mesh in zip(keys.key_blocks, meshes):
        if len(mesh.vertices) != len(thing.data.vertices):
            warn(
                f"the shape key '{old.name}' of '{thing.name}' is left out: its modifiers give it "
                "another number of vertices"
            )
            continue
        new = thing.shape_key_add(name=old.name, from_mix=False)
        new.data.foreach_set("co", positions_of(mesh.vertices).ravel())
        new.slider_min, new.slider_max, new.mute = old.slider_min, old.slider_max, old.mute
        new.value = old.value
    if keys.animation_data:
        copy_animation(keys.animation_data, thing.data.shape_keys)


def prepare_meshes(objects):
    realize_instances(objects)
    check_changing_modifiers(objects)
    for thing in [each for each in objects if each.type == "MESH"]:
        prepare_skin(thing)
        if shape_keys_of(thing):
            flatten_shape_keys(thing)
            if any(each.type != "ARMATURE" for each in thing.modifiers):
                apply_modifiers_to_shape_keys(thing)
