"""Advice on a system library that will not load. It imports no Qt, which may be what failed."""

from pathlib import PurePath

_DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def missing_library_advice(error: Exception) -> str:
    library = PurePath(str(error).partition(":")[0]).name
    if ".so" not in library:
        return f"Qt cannot be loaded ({error}). Reinstalling PySide6-Essentials usually mends this."
    return (
        f"Qt needs a system library that cannot be loaded ({error}). Install the package that "
        f"provides {library}. On Debian or Ubuntu this brings all that Qt needs: "
        f"sudo apt install {_DEBIAN_PACKAGES}"
    )
