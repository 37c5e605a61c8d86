"""Where Blender has each object, bone and shape key at each frame of the scene."""

import math
from collections import namedtuple

import bpy
import numpy
from actions import MOTION, VISIBILITY, actions_of, drivers_of, keys_of, shape_keys_of
from job import warn
from mathutils import Matrix
from selection import instanced_by, is_sheared

MOST_FRAMES = 10000

# The exporter turns these, as glTF has another axis for them to point along.
TURNED_OBJECTS = ("CAMERA", "LIGHT")
TURN = Matrix.Rotation(-math.pi / 2, 4, "X")

# An object, or with a name in `bone` one of its bones.
Part = namedtuple("Part", "thing bone", defaults=[""])

# `rest` has a matrix for each part. `poses` has a list of them for each part that moves, and
# `weights` a list of values by name for each object whose shape keys do.
Motion = namedtuple("Motion", "rest times poses weights")


def parent_of(part):
    thing = part.thing
    if part.bone:
        parent = thing.pose.bones[part.bone].parent
        return Part(thing, parent.name if parent else "")
    if not thing.parent:
        return None
    is_on_bone = thing.parent_type == "BONE" and thing.parent.pose
    is_on_bone = is_on_bone and thing.parent_bone in thing.parent.pose.bones
    return Part(thing.parent, thing.parent_bone if is_on_bone else "")


def correction(part):
    """From the space of a part to that of its node."""
    if part and (part.bone or part.thing.type in TURNED_OBJECTS):
        return TURN
    if part and instanced_by(part.thing):
        return Matrix.Translation(-instanced_by(part.thing).instance_offset)
    return Matrix()


def is_free(thing):
    """Whether its own location, rotation and scale alone say where it is in its parent."""
    is_carried = thing.parent and (thing.parent_type != "OBJECT" or thing.parent.type == "CURVE")
    return not (thing.constraints or thing.rigid_body or is_carried)


def local_matrix(part, parent):
    thing = part.thing
    if part.bone:
        bones = thing.pose.bones
        above = bones[parent.bone].matrix if parent.bone else Matrix()
        return above.inverted_safe() @ bones[part.bone].matrix
    if not parent:
        return thing.matrix_world
    if is_free(thing):
        return thing.matrix_parent_inverse @ thing.matrix_basis
    above = parent.thing.matrix_world
    if parent.bone:
        above = above @ parent.thing.pose.bones[parent.bone].matrix
    return above.inverted_safe() @ thing.matrix_world


def reader_of(part):
    """A function that gives the present matrix of its node."""
    parent = parent_of(part)
    before, after = correction(parent).inverted(), correction(part)
    return lambda: before @ local_matrix(part, parent) @ after


def parts_of(thing):
    return [Part(thing), *(Part(thing, bone.name) for bone in getattr(thing.pose, "bones", ()))]


def hold_unkeyed_pose(rig):
    """The exporter would reset them for each action. Gives the names of those bones."""
    moved = {curve.data_path.rpartition(".")[0] for curve in keys_of(rig) + drivers_of(rig)}
    held = set()
    for bone in rig.pose.bones if rig.data.pose_position == "POSE" else ():
        is_posed = not numpy.allclose(bone.matrix_basis, numpy.identity(4), atol=1e-5)
        if is_posed and bone.path_from_id() not in moved:
            held.add(bone.name)
            turn = {"QUATERNION": "quaternion", "AXIS_ANGLE": "axis_angle"}.get(bone.rotation_mode)
            for path in ("location", f"rotation_{turn or 'euler'}", "scale"):
                values = getattr(bone, path)[:]
                for curve, value in zip(bone.driver_add(path), values):
                    curve.driver.expression = f"{value:.7f}"
    return held


def constraints_of(thing):
    parts = (thing, *getattr(thing.pose, "bones", ()))
    return [each for part in parts for each in part.constraints]


def targets_of(thing):
    """The other objects that its constraints follow."""
    constraints = constraints_of(thing)
    constraints += [each for one in constraints for each in getattr(one, "targets", ())]
    names = ("target", "pole_target")
    return {getattr(each, name, None) for each in constraints for name in names} - {None, thing}


def pause_modifiers():
    """Turns off, and gives, those that nothing's place depends on. They are most of the cost."""
    needed = set()
    for thing in bpy.data.objects:
        needed |= targets_of(thing)
        if thing.parent_type.startswith("VERTEX"):
            needed.add(thing.parent)
    others = [thing for thing in bpy.data.objects if thing not in needed and not thing.rigid_body]
    paused = [each for thing in others for each in thing.modifiers if each.show_viewport]
    for modifier in paused:
        modifier.show_viewport = False
    return paused


def plays_alone(owner):
    """Whether the clips of its actions have all of its motion."""
    animation = owner.animation_data
    if not actions_of(owner)[0]:
        return False
    for strips in [track.strips for track in animation.nla_tracks if not track.mute]:
        if len(strips) > 1 or any(strip.blend_type != "REPLACE" for strip in strips):
            return False
    if isinstance(owner, bpy.types.Key):
        return not animation.drivers
    if owner.pose:
        return is_free(owner) and not targets_of(owner)
    return is_free(owner) and not animation.drivers


def is_corrective(thing):
    """Whether only its own armature drives its shape keys, which that one's clips then hold."""
    keys = shape_keys_of(thing)
    variables = [each for curve in drivers_of(keys) for each in curve.driver.variables]
    sources = {target.id for each in variables for target in each.targets}
    return not keys_of(keys) and sources == {thing.parent} == {thing.find_armature()}


def frames_to_play():
    scene = bpy.context.scene
    is_driven = any(drivers_of(each) for each in bpy.data.user_map())
    if not (bpy.data.actions or scene.rigidbody_world or is_driven):
        return range(scene.frame_start, scene.frame_start + 1)
    if scene.frame_end - scene.frame_start > MOST_FRAMES:
        warn(f"its timeline is left out after {MOST_FRAMES} frames")
    return range(scene.frame_start, min(scene.frame_end, scene.frame_start + MOST_FRAMES) + 1)


def driven_settings(objects, materials):
    """The drivers of what no clip can hold, each with the name of its owner."""
    owners = [(each.name, each) for thing in objects for each in (thing, thing.data) if each]
    owners += [(each.name, owner) for each in materials for owner in (each, each.node_tree)]
    return [
        (name, owner, curve.data_path)
        for name, owner in owners
        for curve in drivers_of(owner)
        if curve.is_valid
        and curve.data_path not in VISIBILITY
        and not MOTION.match(curve.data_path)
    ]


def read_setting(owner, path):
    try:
        return repr(numpy.array(owner.path_resolve(path)))
    except ValueError:
        return None


def differ(samples):
    return samples.count(samples[0]) < len(samples)


def changes(samples):
    """By more than rounding does."""
    return numpy.ptp(numpy.array(samples), axis=0).max() > 1e-4


def play(objects, materials):
    """Gives the frames, and the samples of what changes over them."""
    movable = [each for each in objects if each.animation_data or each.pose or not is_free(each)]
    readers = {part: reader_of(part) for thing in movable for part in parts_of(thing)}
    poses = {part: [] for part in readers}
    weights = {thing: [] for thing in objects if getattr(shape_keys_of(thing), "animation_data", 0)}
    settings = {each: set() for each in driven_settings(objects, materials)}

    frames = frames_to_play()
    paused = pause_modifiers() if len(frames) > 1 else []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        for part, read in readers.items():
            poses[part].append(read())
        for thing, samples in weights.items():
            samples.append({key.name: key.value for key in shape_keys_of(thing).key_blocks})
        for (_, owner, path), seen in settings.items():
            seen.add(read_setting(owner, path))
    for modifier in paused:
        modifier.show_viewport = True
    bpy.context.scene.frame_set(frames[0])

    for (name, _, path), seen in settings.items():
        if len(seen) > 1:
            warn(f"the changes that a driver makes to {path} on '{name}' are left out")
    poses = {part: each for part, each in poses.items() if differ(each) and changes(each)}
    weights = {thing: samples for thing, samples in weights.items() if differ(samples)}
    return frames, poses, weights


def record_motion(objects, materials):
    """The timeline is left empty when one action's clip would be the same."""
    frames, poses, weights = play(objects, materials)
    rest = {part: reader_of(part)() for thing in objects for part in parts_of(thing)}
    for part, matrix in rest.items():
        is_skin = not part.bone and part.thing.find_armature() and part.thing.modifiers
        if not is_skin and any(map(is_sheared, poses.get(part, [matrix])[::8])):
            if not part.bone or part.thing.data.bones[part.bone].use_deform:
                warn(f"the shear of '{part.bone or part.thing.name}' is left out: scale evenly")

    movers = {part.thing for part in poses}
    movers |= {each.parent if is_corrective(each) else shape_keys_of(each) for each in weights}
    if len(movers) == 1 and plays_alone(*movers):
        poses, weights = {}, {}

    for rig in [thing for thing in objects if thing.pose and actions_of(thing)[0]]:
        held = hold_unkeyed_pose(rig)
        rig.data.pose_position = "POSE"
        for part in parts_of(rig)[1:]:
            if poses and rig in movers:
                poses.setdefault(part, [rest[part]])
            if part.bone not in held:
                del rest[part]

    render = bpy.context.scene.render
    times = [(frame - frames[0]) * render.fps_base / render.fps for frame in frames]
    return Motion(rest, times, poses, weights)
