"""Writes what the file would render as a GLB. The file is changed only in memory."""

import os

import bpy
from actions import check_keys, freeze_visibility, lift_zero_scales, offer_actions, slide_to_zero
from amendments import amend, tag_objects
from job import FOLDER, report, warn
from materials import materials_of, prepare_materials
from meshes import prepare_meshes
from selection import (
    add_placeholder,
    check_object,
    choose_objects,
    is_undrawn_collider,
    mend_hierarchy,
    size_empty_collider,
)
from sources import note_outside_files, open_source
from timeline import record_motion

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


def prepare_objects():
    blinking = freeze_visibility()
    objects = choose_objects()
    for thing in objects:
        check_object(thing)
        check_keys(thing)
        if thing in blinking:
            warn(f"the keys of the visibility of '{thing.name}' are left out: it is always shown")
        is_bare = thing.type == "EMPTY" and thing.instance_type == "NONE"
        if is_bare and is_undrawn_collider(thing) and not thing.children:
            size_empty_collider(thing)
    add_placeholder(objects)
    lift_zero_scales(objects)
    return objects + mend_hierarchy(objects)


def export():
    open_source()
    note_outside_files()
    if bpy.data.libraries:
        bpy.ops.object.make_local(type="ALL")

    scene = bpy.context.scene
    objects = prepare_objects()
    scene.frame_set(scene.frame_start)
    prepare_meshes(objects)
    painted = prepare_materials(objects)
    actions = offer_actions(objects)
    motion = record_motion(objects, materials_of(objects))

    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    for action in actions if "export_anim_slide_to_zero" not in known else ():
        slide_to_zero(action)
    options = {name: value for name, value in EXPORTER_OPTIONS.items() if name in known}
    path = os.path.join(FOLDER, "model.glb")
    tag_objects(objects)
    bpy.ops.export_scene.gltf(filepath=path, **options)
    amend(path, objects, motion, painted)

    units = scene.unit_settings
    report("unit", 1 if units.system == "NONE" else units.scale_length)
