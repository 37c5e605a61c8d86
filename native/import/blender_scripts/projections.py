"""Turning images that are projected from Object or Generated coordinates into UV maps."""

import numpy
from job import warn
from mathutils import Euler, Matrix
from meshes import positions_of
from node_trees import nodes_in_use, source_of

# For a face that looks along X, Y or Z: the axes of U and V, and the side on which U is mirrored.
BOX_SIDES = numpy.array([(1, 2, -1), (0, 2, 1), (1, 0, 1)])


def projection_of(image):
    """Its coordinates' name, their matrix, and whether it is a box; None if no UV map will do."""
    source, matrix = source_of(image.inputs[0]), Matrix()
    while source and source.node.type == "MAPPING":
        way_in, place, turn, scale = source.node.inputs
        if source.node.vector_type != "POINT" or any(
            each.is_linked for each in (place, turn, scale)
        ):
            return None
        matrix @= Matrix.LocRotScale(
            place.default_value, Euler(turn.default_value), scale.default_value
        )
        source = source_of(way_in)
    is_own = source and source.node.type == "TEX_COORD" and not source.node.object
    if is_own and source.name in ("Object", "Generated") and image.projection in ("FLAT", "BOX"):
        return source.name, tuple(map(tuple, matrix)), image.projection == "BOX"
    return None


def project(mesh, coordinates, matrix, is_box):
    """The UVs of its corners."""
    points = positions_of(mesh.vertices)[[corner.vertex_index for corner in mesh.loops]]
    if coordinates == "Generated":
        points = (points - mesh.texspace_location) / (2 * numpy.array(mesh.texspace_size)) + 0.5
    matrix = numpy.array(matrix)
    points = points @ matrix[:3, :3].T + matrix[:3, 3]
    if not is_box:
        return points[:, :2]

    normals = numpy.zeros_like(points)
    for face in mesh.polygons:
        normals[face.loop_start : face.loop_start + face.loop_total] = face.normal
    rows, axes = numpy.arange(len(points)), abs(normals).argmax(axis=1)
    across, up, mirrored = BOX_SIDES[axes].T
    u = points[rows, across]
    u = numpy.where(normals[rows, axes] * mirrored > 0, 1 - u, u)
    return numpy.column_stack((u, points[rows, up]))


def is_plain_mesh(thing):
    """Modifiers would move its vertices after the UVs were made, and a mesh holds 8 UV maps."""
    is_modified = any(each.type != "ARMATURE" for each in thing.modifiers)
    return thing.type == "MESH" and not is_modified and len(thing.data.uv_layers) < 8


def add_uv_map(meshes, name, projection):
    """At the same place in each, since older exporters look it up in only one."""
    place = max(len(mesh.uv_layers) for mesh in meshes)
    for mesh in meshes:
        while len(mesh.uv_layers) < place:
            mesh.uv_layers.new()
        uvs = project(mesh, *projection).astype(numpy.float32)
        mesh.uv_layers.new(name=name).data.foreach_set("uv", uvs.ravel())


def bake_projections(materials, objects):
    names = {}
    for material in materials:
        tree = material.node_tree
        images = [node for node in nodes_in_use(tree) if node.type == "TEX_IMAGE"]
        for image in filter(projection_of, images):
            users = [thing for thing in objects if material.name in thing.material_slots]
            meshes, projection = frozenset(thing.data for thing in users), projection_of(image)
            if (meshes, projection) not in names:
                if not users or not all(map(is_plain_mesh, users)):
                    continue
                names[meshes, projection] = f"Projection {len(names)}"
                add_uv_map(meshes, names[meshes, projection], projection)

            uv_map = tree.nodes.new("ShaderNodeUVMap")
            uv_map.uv_map = names[meshes, projection]
            tree.links.new(uv_map.outputs[0], image.inputs[0])
            if image.projection == "BOX" and image.projection_blend > 0:
                warn(f"the blending of the box projection of '{material.name}' is left out")
            image.projection = "FLAT"
