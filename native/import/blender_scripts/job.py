"""What blender.c asks for, and the report that it reads."""

import os
import sys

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
