"""Making a clip of each action, and naming the keys that no clip can hold."""

import re

import bpy
from job import warn

NAMED_PART = re.compile(r'^(pose\.bones|key_blocks)\["((?:[^"\\]|\\.)*)"\]')
# What a clip holds, and what moves that: constraints, paths, physics and drivers' inputs.
MOTION = re.compile(
    r"(delta_)?(location|rotation_|scale)|pose\.|constraints|key_blocks|rigid_body|eval_time|\["
)
VISIBILITY = ("hide_render", "hide_viewport")

# Stands for a scale of 0, which has no inverse and loses the rotation.
TINY = 1e-4


def shape_keys_of(thing):
    return thing.data.shape_keys if thing.type == "MESH" else None


def curves_of(action):
    if not getattr(action, "layers", None):
        return list(getattr(action, "fcurves", ()))
    strips = [strip for layer in action.layers for strip in layer.strips]
    return [curve for strip in strips for bag in strip.channelbags for curve in bag.fcurves]


def keys_of(owner):
    """The curves of all the actions that it plays."""
    return [curve for action in actions_of(owner)[0] for curve in curves_of(action)]


def drivers_of(owner):
    return list(getattr(getattr(owner, "animation_data", None), "drivers", ()))


def varies(curve):
    return bool(curve.modifiers) or len({key.co.y for key in curve.keyframe_points}) > 1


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

        holders = (bpy.types.Object, bpy.types.Key, bpy.types.Curve)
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


def freeze_visibility():
    """What is ever rendered is imported. Gives the objects whose visibility changes."""
    changing = set()
    for thing in bpy.data.objects:
        for curve in keys_of(thing):
            if curve.data_path == "hide_render" and varies(curve) and not curve.mute:
                changing.add(thing)
        if any(curve.data_path == "hide_render" for curve in drivers_of(thing)):
            warn(f"the driver of the visibility of '{thing.name}' is left out")
    for thing in bpy.data.objects:
        for curve in keys_of(thing) + drivers_of(thing):
            if curve.data_path in VISIBILITY:
                curve.mute = True
        if thing in changing:
            thing.hide_render = False
    return changing


def check_keys(thing):
    for owner in (thing, thing.data) if thing.type == "CURVE" else (thing,):
        paths = {curve.data_path for curve in keys_of(owner) if varies(curve) and not curve.mute}
        for path in sorted(path for path in paths if not MOTION.match(path)):
            warn(f"the keys of {path} on '{thing.name}' are left out")


def lift_zero_scales(objects):
    for thing in objects:
        for part in (thing, *(thing.pose.bones if thing.pose else ())):
            if 0 in part.scale[:]:
                part.scale = [each or TINY for each in part.scale]
    for action in bpy.data.actions:
        for curve in curves_of(action):
            for key in curve.keyframe_points if curve.data_path.endswith("scale") else ():
                key.co.y = key.co.y or TINY
