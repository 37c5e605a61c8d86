"""Opening the file, and finding the files that it names."""

import os

import bpy
from job import SAVED_BY, SOURCE, Refusal, last_line, report, warn

OLDEST_BLENDER = (3, 3)
LINKED_KINDS = ("objects", "collections", "meshes", "materials", "node_groups", "actions")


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
