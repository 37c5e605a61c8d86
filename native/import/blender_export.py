"""Runs in the user's Blender, and writes what a .blend file would render as a GLB.

blender.c starts it, and reads its report. The file is changed only in memory.
"""

import os
import re
import sys

import bpy

OLDEST_BLENDER = (3, 3)

# Each version of the exporter is given those that it knows.
EXPORTER_OPTIONS = {
    "export_format": "GLB",
    "export_apply": True,
    "export_extras": True,
    "export_lights": True,
    "export_cameras": True,
    "use_renderable": True,
    "use_active_scene": True,
    "export_frame_range": False,
    "export_animation_mode": "ACTIONS",
    "export_anim_slide_to_zero": True,
    "export_anim_single_armature": False,
    "export_all_vertex_colors": False,
}

UNDRAWN_COLLIDER = re.compile(r"^U(CX|BX|SP|CP)_|(?i:-(conv)?colonly)(\.\d+)?$")
NAMED_PART = re.compile(r'^(pose\.bones|key_blocks)\["((?:[^"\\]|\\.)*)"\]')

CONTENT_OBJECTS = {"MESH", "CURVE", "SURFACE", "FONT", "LIGHT", "CAMERA", "ARMATURE"}
LEFT_OUT_OBJECTS = {
    "META": "a metaball",
    "VOLUME": "a volume",
    "CURVES": "hair",
    "POINTCLOUD": "a point cloud",
    "GPENCIL": "a Grease Pencil drawing",
    "GREASEPENCIL": "a Grease Pencil drawing",
}
LINKED_KINDS = ("objects", "collections", "meshes", "materials", "node_groups", "actions")
LEFT_OUT_NODES = {"VALTORGB", "BUMP", "HUE_SAT", "CURVE_RGB", "BRIGHTCONTRAST", "GAMMA", "INVERT"}
KNOWN_SHADERS = {"BSDF_PRINCIPLED", "BSDF_TRANSPARENT", "EMISSION", "BACKGROUND"}

SOURCE, FOLDER, SAVED_BY, COLLIDER_NAMES = sys.argv[-4:]


class Refusal(Exception):
    """Why the file cannot be imported, in words for the user."""


def report(key, text):
    with open(os.path.join(FOLDER, "report"), "ab") as file:
        file.write(os.fsencode(f"{key}\0{text}\0"))


def warn(text):
    report("warning", text)


def last_line(error):
    lines = [line for line in str(error).splitlines() if line.strip() and line[:9] != "Location:"]
    return (lines or [type(error).__name__])[-1].replace("Error: ", "", 1).strip()


def check_blender():
    own, saved = bpy.app.version[:2], divmod(int(SAVED_BY), 100)
    own_name, saved_name = "%d.%d" % own, "%d.%d" % saved
    if own < OLDEST_BLENDER:
        raise Refusal("Blender %s is too old: install %d.%d or later" % (own_name, *OLDEST_BLENDER))
    if saved[0] > own[0]:
        raise Refusal(
            f"it was saved by Blender {saved_name}, which is too new for this computer's "
            f"Blender {own_name}: install {saved_name} or later"
        )
    if saved > own:
        warn(f"it was saved by Blender {saved_name}, so Blender {own_name} may leave things out")

    try:
        import numpy
    except ImportError:
        raise Refusal("Blender's glTF exporter needs NumPy: install python3-numpy") from None
    # Exporters before 3.5 use a name that NumPy 1.24 dropped.
    vars(numpy).setdefault("bool", bool)


@bpy.app.handlers.persistent
def remove_python_drivers(*_):
    """Called before anything is evaluated. Even without auto-run, Blender would run some."""
    for each in bpy.data.user_map():
        for owner in (each, getattr(each, "node_tree", None)):
            drivers = getattr(getattr(owner, "animation_data", None), "drivers", ())
            for curve in list(drivers):
                if curve.driver.type == "SCRIPTED" and not curve.driver.is_simple_expression:
                    drivers.remove(curve)
                    warn(f"a driver of '{each.name}' is left out: its Python is not run")


def open_source():
    bpy.app.handlers.load_post.append(remove_python_drivers)
    bpy.context.preferences.filepaths.use_scripts_auto_execute = False
    try:
        bpy.ops.wm.open_mainfile(filepath=SOURCE, load_ui=False, use_scripts=False)
    except RuntimeError as error:
        cause = last_line(error).replace(SOURCE, os.path.basename(SOURCE))
        raise Refusal(f"the file is damaged or cut short (Blender says: {cause})") from None
    if bpy.context.mode != "OBJECT" and bpy.ops.object.mode_set.poll():
        bpy.ops.object.mode_set(mode="OBJECT")


def note_input(path, library=None):
    """Reports a file that the .blend names, and gives its absolute path."""
    full = os.path.normpath(bpy.path.abspath(path.replace("\\", "/"), library=library))
    report("input", os.path.relpath(full, os.path.dirname(SOURCE)) if path[:2] == "//" else full)
    return full


def note_library(library):
    path = note_input(library.filepath)
    name = os.path.basename(path)
    try:
        with bpy.data.libraries.load(path, link=True) as (contents, _):
            names = {kind: set(getattr(contents, kind)) for kind in LINKED_KINDS}
    except OSError:
        state = "cannot be read" if os.path.isfile(path) else "is missing"
        warn(f"its linked library '{name}' {state}, so what comes from there is left out")
        return
    for kind in LINKED_KINDS:
        for each in getattr(bpy.data, kind):
            if each.library == library and each.name not in names[kind]:
                warn(f"'{each.name}' is no longer in its linked library '{name}'")


def note_outside_files():
    for library in [each for each in bpy.data.libraries if not each.packed_file]:
        note_library(library)
    for font in bpy.data.fonts:
        is_outside = font.users and not font.packed_file and font.filepath != "<builtin>"
        if is_outside and not os.path.isfile(note_input(font.filepath, font.library)):
            warn(f"its font '{font.name}' is missing")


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


def gather_shown(collection, layer, is_hidden, shown):
    """Adds what is rendered of a collection. `layer` is None inside an instance of one."""
    if layer and layer.exclude:
        return
    is_hidden = is_hidden or collection.hide_render
    for thing in collection.objects:
        if thing not in shown and is_shown(thing, is_hidden):
            shown.add(thing)
            if thing.instance_type == "COLLECTION" and thing.instance_collection:
                gather_shown(thing.instance_collection, None, False, shown)
    for child in layer.children if layer else collection.children:
        gather_shown(child.collection if layer else child, layer and child, is_hidden, shown)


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
    shown, top = set(), bpy.context.view_layer.layer_collection
    gather_shown(top.collection, top, False, shown)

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
    rigs = [each for each in thing.modifiers if each.type == "ARMATURE" and each.show_viewport]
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
        positions = [0.0] * (3 * len(mesh.vertices))
        mesh.vertices.foreach_get("co", positions)
        new = thing.shape_key_add(name=old.name, from_mix=False)
        new.data.foreach_set("co", positions)
        new.slider_min, new.slider_max, new.mute = old.slider_min, old.slider_max, old.mute
        new.value = old.value
    if keys.animation_data:
        copy_animation(keys.animation_data, thing.data.shape_keys)


def shape_keys_of(thing):
    return thing.data.shape_keys if thing.type == "MESH" else None


def curves_of(action):
    if not getattr(action, "layers", None):
        return list(getattr(action, "fcurves", ()))
    strips = [strip for layer in action.layers for strip in layer.strips]
    return [curve for strip in strips for bag in strip.channelbags for curve in bag.fcurves]


def add_track(owner, action):
    """The exporter makes a clip of each track with one strip, and names this after its action."""
    track = (owner.animation_data or owner.animation_data_create()).nla_tracks.new()
    track.name, track.mute = "[Action Stash]", True
    track.strips.new(action.name, 0, action)
    return track


def actions_of(owner):
    """All that it plays, and those of them that the exporter finds by itself."""
    animation = getattr(owner, "animation_data", None)
    played = {animation.action} - {None} if animation else set()
    found = set(played)
    for track in animation.nla_tracks if animation else ():
        played.update(strip.action for strip in track.strips if strip.action)
        live = [strip.action for strip in track.strips if strip.action and not strip.mute]
        found.update(live if len(live) == 1 else ())
    return played, found


def fitting_owners(action, owners):
    """The armatures or sets of shape keys that have the most of what an action moves."""
    matches = (NAMED_PART.match(curve.data_path) for curve in curves_of(action))
    wanted = {(each[1], bpy.utils.unescape_identifier(each[2])) for each in matches if each}
    scores = {}
    for owner in owners:
        parts = {("key_blocks", key.name) for key in getattr(owner, "key_blocks", ())}
        if getattr(owner, "pose", None):
            parts = {("pose.bones", bone.name) for bone in owner.pose.bones}
        scores[owner] = len(wanted & parts)
    best = max([1, *scores.values()])
    return [owner for owner in owners if scores[owner] == best]


def offer_actions(objects):
    """Puts every action where the exporter finds it, and gives those that become clips."""
    owners = list(dict.fromkeys(objects + list(filter(None, map(shape_keys_of, objects)))))
    known = {owner: actions_of(owner) for owner in owners}
    users = bpy.data.user_map(subset=bpy.data.actions)
    offered = []
    for action in [each for each in bpy.data.actions if each.users and curves_of(each)]:
        players = [owner for owner in owners if action in known[owner][0]]
        players = players or fitting_owners(action, owners)
        for owner in players:
            if action not in known[owner][1]:
                add_track(owner, action)

        holders = (bpy.types.Object, bpy.types.Key)
        if players:
            offered.append(action)
        elif not any(isinstance(user, holders) for user in users[action]):
            warn(f"the action '{action.name}' is left out: it moves no object, bone or shape key")
    return offered


def slide_to_zero(action):
    """A loop that started at frame 1 would stand still for a frame each time round."""
    start = action.frame_range[0]
    for curve in curves_of(action):
        for key in curve.keyframe_points:
            key.co.x -= start
            key.handle_left.x -= start
            key.handle_right.x -= start
    if action.use_frame_range:
        action.frame_start, action.frame_end = 0, action.frame_end - start


def nodes_in_use(tree):
    """Those that lead to the tree's output, inside groups too."""
    queue = [node for node in tree.nodes if getattr(node, "is_active_output", False)]
    sources = {}
    for link in tree.links:
        sources.setdefault(link.to_node, []).append(link.from_node)
    for node in queue:
        queue.extend(each for each in dict.fromkeys(sources.get(node, ())) if each not in queue)
    inner = [node.node_tree for node in queue if getattr(node, "node_tree", None)]
    return queue + [node for group in inner for node in nodes_in_use(group)]


def find_image(image):
    """Whether it has pixels. One that is not where the file says is looked for by its name."""
    if image.packed_file or image.source == "GENERATED":
        return True
    name = os.path.basename(image.filepath.replace("\\", "/"))
    places = [(image.filepath, image.library), ("//" + name, None), ("//textures/" + name, None)]
    for path, library in places:
        full = note_input(path.replace("<UDIM>", "1001"), library)
        if os.path.isfile(full):
            if path != image.filepath or "\\" in path:
                image.filepath = full
            if image.size[0] == 0:
                warn(f"its texture '{name}' is damaged, or of a type that Blender cannot read")
            return image.size[0] > 0
    warn(f"its texture '{name}' is missing")
    return False


def drop_map(node):
    """What the map fed is left with its own value, but no glow."""
    for link in [link for socket in node.outputs for link in socket.links]:
        socket = link.to_socket
        if socket.type == "RGBA" and "Emission" in (socket.name[:8], link.to_node.bl_label):
            socket.default_value = (0, 0, 0, 1)
        node.id_data.links.remove(link)


def materials_of(objects):
    """Geometry nodes can give a mesh materials that its object lacks."""
    graph = bpy.context.evaluated_depsgraph_get()
    materials = [slot.material for thing in objects for slot in thing.material_slots]
    for thing in objects:
        materials.extend(thing.evaluated_get(graph).data.materials if thing.type == "MESH" else ())
    return dict.fromkeys(material.original for material in materials if material)


def check_material(material):
    nodes = nodes_in_use(material.node_tree)
    if sum(node.type == "BSDF_PRINCIPLED" for node in nodes) > 1:
        warn(f"all but one Principled BSDF of '{material.name}' are left out: bake them to images")
    for node in nodes:
        is_shader = node.type.startswith("BSDF_") or node.type.endswith("_SCATTERING")
        is_pattern = node.type.startswith("TEX_") and node.type not in ("TEX_IMAGE", "TEX_COORD")
        is_blend = getattr(node, "blend_type", "MULTIPLY") != "MULTIPLY"
        if is_pattern or is_blend or node.type in LEFT_OUT_NODES:
            warn(f"the {node.bl_label} of '{material.name}' is left out: bake it to an image")
        elif is_shader and node.type not in KNOWN_SHADERS:
            warn(f"the {node.bl_label} of '{material.name}' is left out: use a Principled BSDF")
        elif node.type == "TEX_IMAGE" and node.image and not find_image(node.image):
            drop_map(node)
        elif node.type == "TEX_IMAGE" and node.image and len(node.image.tiles) > 1:
            warn(f"the UDIM tiles of '{node.image.name}' may be left out: use one image")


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


def export():
    check_blender()
    open_source()
    note_outside_files()
    if bpy.data.libraries:
        bpy.ops.object.make_local(type="ALL")

    objects = choose_objects()
    for thing in objects:
        check_object(thing)
        is_bare = thing.type == "EMPTY" and thing.instance_type == "NONE"
        if is_bare and is_undrawn_collider(thing) and not thing.children:
            size_empty_collider(thing)
    add_placeholder(objects)
    realize_instances(objects)
    for thing in objects:
        if shape_keys_of(thing) and any(each.type != "ARMATURE" for each in thing.modifiers):
            apply_modifiers_to_shape_keys(thing)

    for material in materials_of(objects):
        if material.node_tree and (bpy.app.version >= (5, 0) or material.use_nodes):
            check_material(material)

    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    for action in offer_actions(objects):
        if "export_anim_slide_to_zero" not in known:
            slide_to_zero(action)

    options = {name: value for name, value in EXPORTER_OPTIONS.items() if name in known}
    bpy.ops.export_scene.gltf(filepath=os.path.join(FOLDER, "model.glb"), **options)
    units = bpy.context.scene.unit_settings
    report("unit", 1 if units.system == "NONE" else units.scale_length)


try:
    export()
except Refusal as refusal:
    report("error", refusal)
except Exception as failure:
    report("error", f"Blender {bpy.app.version_string} cannot export it ({last_line(failure)})")
