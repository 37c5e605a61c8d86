"""Rewriting a material's nodes, with the same look, into the few forms that the exporter reads."""

import bpy

LUMINANCE = (0.2126, 0.7152, 0.0722)


def nodes_in_use(tree):
    """Those that lead to the tree's output."""
    outputs = [node for node in tree.nodes if node.type == "OUTPUT_MATERIAL"]
    queue = [node for node in outputs if node.is_active_output]
    sources = {}
    for link in tree.links:
        if link.to_socket.enabled:
            sources.setdefault(link.to_node, []).append(link.from_node)
    for node in queue:
        queue.extend(each for each in dict.fromkeys(sources.get(node, ())) if each not in queue)
    return queue


def source_of(socket):
    return socket.links[0].from_socket if socket.is_linked else None


def targets_of(socket):
    return [link.to_socket for link in socket.links]


def set_value(socket, value):
    """Converts it as a link between two types of socket does."""
    for link in socket.links:
        socket.id_data.links.remove(link)
    is_number = isinstance(value, (int, float))
    color = (value, value, value, 1) if is_number else (*value, 1)[:4]
    if socket.type == "VALUE":
        socket.default_value = sum(a * b for a, b in zip(color, LUMINANCE))
    elif socket.type in ("RGBA", "VECTOR"):
        socket.default_value = color[: len(socket.default_value)]
    elif socket.type == "SHADER":
        constant = socket.id_data.nodes.new("ShaderNodeRGB").outputs[0]
        constant.default_value = color
        socket.id_data.links.new(constant, socket)


def feed(target, like):
    """Gives an input what another one gets."""
    if like.is_linked:
        target.id_data.links.new(source_of(like), target)
    elif hasattr(like, "default_value") and like.type in ("VALUE", "RGBA", "VECTOR", "INT"):
        set_value(target, like.default_value)


def copy_node(node, tree):
    copy = tree.nodes.new(node.bl_idname)
    common = set(bpy.types.ShaderNode.bl_rna.properties.keys()) - {"mute"}
    for each in node.bl_rna.properties:
        if not each.is_readonly and each.identifier not in common:
            setattr(copy, each.identifier, getattr(node, each.identifier))
    for old, new in (*zip(node.inputs, copy.inputs), *zip(node.outputs, copy.outputs)):
        if hasattr(old, "default_value") and old.type == new.type:
            new.default_value = old.default_value
    return copy


def ungroup(group):
    tree, inner = group.id_data, group.node_tree
    # By each socket inside: the one that stands for it outside.
    outside = {}
    ends = []
    for node in inner.nodes:
        if node.type == "GROUP_INPUT":
            outside.update(zip(node.outputs, group.inputs))
        elif node.type == "GROUP_OUTPUT" and node.is_active_output:
            ends = list(zip(node.inputs, group.outputs))
        elif node.type not in ("GROUP_OUTPUT", "FRAME"):
            copy = copy_node(node, tree)
            outside.update((*zip(node.inputs, copy.inputs), *zip(node.outputs, copy.outputs)))

    def connect(source, target):
        if source.node.type == "GROUP_INPUT":
            feed(target, outside[source])
        else:
            tree.links.new(outside[source], target)

    for link in inner.links:
        if not link.is_muted and link.to_socket in outside and link.from_socket in outside:
            connect(link.from_socket, outside[link.to_socket])
    for end, output in ends:
        for target in targets_of(output):
            if end.is_linked:
                connect(source_of(end), target)
            else:
                feed(target, end)
    tree.nodes.remove(group)


def bypass(node):
    pairs = [(link.from_socket, link.to_socket) for link in node.internal_links]
    for way_in, way_out in [(node.inputs[0], node.outputs[0])] if node.type == "REROUTE" else pairs:
        for target in targets_of(way_out) if way_in.is_linked or node.type == "REROUTE" else ():
            feed(target, way_in)
    node.id_data.nodes.remove(node)


def keep_one_output(tree):
    """Of those for each renderer, the one that the viewport shows."""
    shown = tree.get_output_node("EEVEE") or tree.get_output_node("CYCLES")
    if shown and shown.id_data == tree:
        for node in [each for each in tree.nodes if each.type == shown.type and each != shown]:
            tree.nodes.remove(node)
        shown.target, shown.is_active_output = "ALL", True


def flatten(tree):
    """Leaves one output, and no groups, reroutes, or muted nodes and links."""
    keep_one_output(tree)
    for link in [link for link in tree.links if link.is_muted]:
        tree.links.remove(link)
    while True:
        nodes = nodes_in_use(tree)[1:]
        node = next(
            (each for each in nodes if each.mute or each.type in ("GROUP", "REROUTE")), None
        )
        if not node:
            return
        if node.type == "GROUP" and node.node_tree and not node.mute:
            ungroup(node)
        else:
            bypass(node)


def mix_sockets(node):
    """The factor, the two colours and the result of either kind of Mix node."""
    if node.type == "MIX_RGB":
        return (*node.inputs, node.outputs[0])
    return (node.inputs[0], node.inputs[6], node.inputs[7], node.outputs[2])


def is_color_mix(node):
    return node.type == "MIX_RGB" or node.type == "MIX" and node.data_type == "RGBA"


def renew_mix(old):
    """Once Blender has the new Mix node, its exporter reads only that."""
    new = old.id_data.nodes.new("ShaderNodeMix")
    new.data_type, new.blend_type = "RGBA", old.blend_type
    for like, target in zip(old.inputs, mix_sockets(new)):
        feed(target, like)
    for target in targets_of(old.outputs[0]):
        old.id_data.links.new(mix_sockets(new)[3], target)
    return new


def fold_multiply(node):
    """The exporter takes the factor as 1, and reads no product of two constants."""
    factor, first, second, result = mix_sockets(node)
    if factor.is_linked or second.is_linked:
        return
    share = min(max(factor.default_value, 0), 1)
    set_value(second, [1 - share + share * each for each in second.default_value])
    factor.default_value = 1
    for target in targets_of(result) if not first.is_linked else ():
        set_value(target, [a * b for a, b in zip(first.default_value, second.default_value)])


def fold_constants(tree):
    for node in nodes_in_use(tree):
        for target in targets_of(node.outputs[0]) if node.type in ("RGB", "VALUE") else ():
            if target.type != "SHADER":
                set_value(target, node.outputs[0].default_value)
    for node in reversed(nodes_in_use(tree)):
        if is_color_mix(node) and node.blend_type == "MULTIPLY":
            is_old = node.type == "MIX_RGB" and hasattr(bpy.types, "ShaderNodeMix")
            fold_multiply(renew_mix(node) if is_old else node)
