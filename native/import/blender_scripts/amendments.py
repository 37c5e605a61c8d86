"""Putting right, in the exported GLB, what the exporter's versions each get wrong in their way."""

import json
import struct

import numpy
from selection import instanced_by
from timeline import Part, parent_of

# A custom property by which an object's nodes are known, since a bone may have its name.
TAG = "lluna_object"
CLIP_NAME = "Timeline"
FLOAT = 5126
PATHS = {"translation": "VEC3", "rotation": "VEC4", "scale": "VEC3"}


class Glb:
    def __init__(self, path):
        with open(path, "rb") as file:
            (size,) = struct.unpack("<12xI4x", file.read(20))
            self.json = json.loads(file.read(size))
            self.binary = bytearray(file.read()[8:])

    def add_accessor(self, values, kind):
        values = numpy.array(values, "<f4")
        views, accessors = (self.json.setdefault(key, []) for key in ("bufferViews", "accessors"))
        views.append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": values.nbytes})
        self.binary += values.tobytes()
        self.json["buffers"] = [{"byteLength": len(self.binary)}]
        accessor = {"bufferView": len(views) - 1, "componentType": FLOAT, "type": kind}
        accessors.append({**accessor, "count": len(values)})
        return len(accessors) - 1

    def save(self, path):
        text = json.dumps(self.json).encode()
        chunks = [(b"JSON", text + b" " * (-len(text) % 4))]
        chunks += [(b"BIN\0", self.binary)] if self.binary else []
        with open(path, "wb") as file:
            file.write(struct.pack("<4sII", b"glTF", 2, 12 + sum(8 + len(c) for _, c in chunks)))
            for kind, content in chunks:
                file.write(struct.pack("<I4s", len(content), kind))
                file.write(content)


def tag_objects(objects):
    for index, thing in enumerate(objects):
        thing[TAG] = index


def take_tag(node):
    tag = node.get("extras", {}).pop(TAG, None)
    if not node.get("extras"):
        node.pop("extras", None)
    return tag


def find_parts(glb, objects):
    """Each node that is a part, with whether it hangs as that does. A particle, say, does not."""
    nodes = glb.json.get("nodes", [])
    tags = [take_tag(node) for node in nodes]
    queue = [(index, None) for scene in glb.json["scenes"] for index in scene.get("nodes", ())]
    for index, above in queue:
        node, part = nodes[index], None
        if tags[index] is not None:
            part = Part(objects[tags[index]])
        elif above and above.thing.pose and node.get("name", "") in above.thing.pose.bones:
            part = Part(above.thing, node["name"])
        if part:
            is_top = above is None or above and instanced_by(above.thing)
            is_copy = above and above.thing.instance_type in ("VERTS", "FACES")
            yield index, part, not is_copy and parent_of(part) == (None if is_top else above)
        is_known = part and "skin" not in node
        queue.extend((child, part if is_known else False) for child in node.get("children", ()))


def decompose(matrix):
    """As glTF's translation, rotation and scale, with Y up."""
    place, turn, scale = matrix.decompose()
    return (place.x, place.z, -place.y), (turn.x, turn.z, -turn.y, turn.w), scale.xzy[:]


def pose_tracks(matrices):
    places, turns, scales = map(numpy.array, zip(*map(decompose, matrices)))
    flips = numpy.where((turns[1:] * turns[:-1]).sum(axis=1) < 0, -1, 1)
    turns[1:] *= numpy.cumprod(flips)[:, None]
    return zip(PATHS, (places, turns, scales))


def add_timeline(glb, tracks, times):
    taken = {clip.get("name") for clip in glb.json.setdefault("animations", [])}
    clip = {"name": CLIP_NAME, "channels": [], "samplers": []}
    while clip["name"] in taken:
        clip["name"] += "_"
    every, ends = (glb.add_accessor(each, "SCALAR") for each in (times, [0, times[-1]]))
    for index in (every, ends):
        glb.json["accessors"][index].update(min=[0], max=[times[-1]])

    for node, path, values in tracks:
        is_still = numpy.ptp(values, axis=0).max() < 1e-6
        values = values[[0, 0]] if is_still else values
        output = glb.add_accessor(
            values if path in PATHS else values.ravel(), PATHS.get(path, "SCALAR")
        )
        target = {"node": node, "path": path}
        clip["channels"].append({"sampler": len(clip["samplers"]), "target": target})
        clip["samplers"].append({"input": ends if is_still else every, "output": output})
    glb.json["animations"].insert(0, clip)


def write_motion(glb, objects, motion):
    tracks = []
    for index, part, hangs_alike in find_parts(glb, objects):
        node = glb.json["nodes"][index]
        if hangs_alike and "skin" not in node:
            if part in motion.rest:
                node.update(zip(PATHS, decompose(motion.rest[part])))
            if part in motion.poses:
                tracks += [(index, *track) for track in pose_tracks(motion.poses[part])]
        if "mesh" in node and part.thing in motion.weights:
            names = glb.json["meshes"][node["mesh"]].get("extras", {}).get("targetNames")
            if names:
                values = [[each[name] for name in names] for each in motion.weights[part.thing]]
                tracks.append((index, "weights", numpy.array(values)))
    if tracks:
        add_timeline(glb, tracks, motion.times)


def drop_unused_colors(glb, painted):
    """glTF multiplies by any vertex colours. `painted` names the materials that do in Blender."""
    for mesh in glb.json.get("meshes", ()):
        for primitive in mesh["primitives"]:
            material = (
                glb.json["materials"][primitive["material"]] if "material" in primitive else {}
            )
            if material.get("name") not in painted:
                primitive["attributes"].pop("COLOR_0", None)


def amend(path, objects, motion, painted):
    glb = Glb(path)
    write_motion(glb, objects, motion)
    drop_unused_colors(glb, painted)
    glb.save(path)
