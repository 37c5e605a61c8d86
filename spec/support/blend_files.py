"""Run in Blender, it saves the .blend files that the specs import in the folder given last."""

import os
import sys

import bpy

FOLDER = sys.argv[-1]
CORNERS = [(0, 0, 0), (1, 0, 0), (0, 0, 2)]
LEAVE_A_MARK = "open(%r, 'w').close()" % os.path.join(FOLDER, "ran")


def start():
    bpy.ops.wm.read_factory_settings(use_empty=True)


def save(name, compress=False):
    bpy.ops.wm.save_as_mainfile(filepath=os.path.join(FOLDER, name), compress=compress)


def add(name, data=None, into=None, parent=None):
    thing = bpy.data.objects.new(name, data)
    (into or bpy.context.scene.collection).objects.link(thing)
    thing.parent = parent
    return thing


def sail(name, into=None, parent=None):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(CORNERS, [], [(0, 1, 2)])
    mesh.uv_layers.new()
    return add(name, mesh, into, parent)


def collection(name):
    made = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(made)
    return made


def paint(thing, node_type, socket_names):
    material = bpy.data.materials.new(thing.name)
    material.use_nodes = True
    thing.data.materials.append(material)
    tree = material.node_tree
    node, inputs = tree.nodes.new(node_type), tree.nodes["Principled BSDF"].inputs
    socket = next(inputs[name] for name in socket_names if name in inputs)
    socket.default_value = (1, 1, 1, 1)
    if socket.name.startswith("Emission"):
        inputs["Emission Strength"].default_value = 1
    tree.links.new(node.outputs["Color"], socket)
    return node


def texture(thing, path, socket_names=("Base Color",)):
    image = bpy.data.images.load(os.path.join(FOLDER, "red.png"))
    image.filepath_raw = path
    paint(thing, "ShaderNodeTexImage", socket_names).image = image
    return image


def action(name, owner, holder, path, values):
    """Leaves it unassigned, as an artist's other actions are."""
    for frame, value in zip((1, 25), values):
        setattr(holder, path, value)
        holder.keyframe_insert(path, frame=frame)
    setattr(holder, path, values[0])
    made = owner.animation_data.action
    made.name, made.use_fake_user, owner.animation_data.action = name, True, None
    return made


def rig(name, bone_name):
    thing = add(name, bpy.data.armatures.new(name))
    bpy.context.view_layer.objects.active = thing
    bpy.ops.object.mode_set(mode="EDIT")
    thing.data.edit_bones.new(bone_name).tail = (0, 0, 1)
    bpy.ops.object.mode_set(mode="OBJECT")
    return thing


def scatter(thing):
    """An instance of the mesh on each of its own corners."""
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    if hasattr(tree, "interface"):
        for side in ("INPUT", "OUTPUT"):
            tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    else:
        tree.inputs.new("NodeSocketGeometry", "Geometry")
        tree.outputs.new("NodeSocketGeometry", "Geometry")
    source, copies = map(tree.nodes.new, ("NodeGroupInput", "GeometryNodeInstanceOnPoints"))
    tree.links.new(source.outputs[0], copies.inputs["Points"])
    tree.links.new(source.outputs[0], copies.inputs["Instance"])
    tree.links.new(copies.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
    thing.modifiers.new("Scatter", "NODES").node_group = tree


def make_library():
    start()
    props = collection("Props")
    barrel = sail("Barrel", props)
    sail("Cutter", props, barrel).hide_render = True
    save("library.blend")


def make_materials():
    start()
    bpy.data.materials.new("Brass").use_fake_user = True
    save("materials.blend")


def make_level():
    start()
    save("level.blend")
    door = sail("Door")
    door["health"], door.location = 100, (1, 2, 3)
    door.modifiers.new("Array", "ARRAY").count = 3
    texture(door, "//red.png")
    texture(sail("Packed"), os.path.join(FOLDER, "red.png")).pack()
    texture(sail("Moved"), "C:\\Users\\artist\\red.png")
    texture(sail("Lost"), "//gone.png", ("Emission Color", "Emission"))
    paint(sail("Marble"), "ShaderNodeTexNoise", ("Base Color",))
    scatter(sail("Grass"))
    add("Lamp", bpy.data.lights.new("Lamp", "POINT"))
    add("Panel", bpy.data.lights.new("Panel", "AREA"))
    add("Eye", bpy.data.cameras.new("Eye"))

    sail("Reference").hide_render = True
    sail("Heavy").hide_viewport = True
    sail("Flag", parent=sail("Pole")).parent.hide_render = True
    hidden, excluded = collection("Hidden"), collection("Excluded")
    hidden.hide_render = True
    sail("Blockout", hidden)
    sail("UCX_Door_01", hidden)
    add("Edge-colonly", into=hidden).empty_display_size = 3
    sail("Old", excluded)
    bpy.context.view_layer.layer_collection.children["Excluded"].exclude = True
    sail("Elsewhere", bpy.data.scenes.new("Other").collection)

    library = os.path.join(FOLDER, "library.blend")
    with bpy.data.libraries.load(library, link=True, relative=True) as (_, linked):
        linked.collections = ["Props"]
    instance = add("Props")
    instance.instance_type, instance.instance_collection = "COLLECTION", linked.collections[0]

    script = bpy.data.texts.new("start.py")
    script.write(LEAVE_A_MARK)
    script.use_module = True
    driven = add("Driven")
    for axis, expression in enumerate((LEAVE_A_MARK + " or 5", "(frame + 2) ** 2", "2 + 1")):
        driven.driver_add("location", axis).driver.expression = expression
    driven.location = (0, 0, 0)
    save("level.blend", compress=True)


def make_actors():
    start()
    bpy.context.scene.unit_settings.scale_length = 0.5
    for name, bone_name, clips in (("Hero", "Arm", ("Wave", "Bow")), ("Dog", "Tail", ("Wag",))):
        armature = rig(name, bone_name)
        for clip in clips:
            action(clip, armature, armature.pose.bones[0], "location", ((0, 0, 0), (0, 1, 0)))

    face = sail("Face", parent=bpy.data.objects["Hero"])
    face.vertex_groups.new(name="Arm").add([0, 1, 2], 1, "REPLACE")
    face.modifiers.new("Array", "ARRAY").count = 2
    face.modifiers.new("Armature", "ARMATURE").object = face.parent
    face.shape_key_add(name="Basis")
    smile = face.shape_key_add(name="Smile")
    smile.data[2].co.z = 3
    action("Grin", face.data.shape_keys, smile, "value", (0, 1))

    spare = add("Spare")
    action("Stray", spare, spare, "location", ((0, 0, 0), (1, 0, 0)))
    save("actors.blend")


make_library()
make_materials()
make_level()
make_actors()
