"""What blender.c has the user's Blender run."""

import os
import sys

import bpy


def main():
    sys.dont_write_bytecode = True
    sys.path.insert(0, os.path.dirname(__file__))
    from job import Refusal, last_line, report
    from sources import check_blender

    try:
        # The other modules need what this checks.
        check_blender()
        from export import export

        export()
    except Refusal as refusal:
        report("error", refusal)
    except Exception as failure:
        report("error", f"Blender {bpy.app.version_string} cannot export it ({last_line(failure)})")


main()
