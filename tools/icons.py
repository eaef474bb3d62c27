"""Makes the icons for Windows and macOS from assets/icons/tateti.svg."""

import ctypes
import io
import struct
from pathlib import Path

from PIL import Image

from tateti.ui.sdl import surfaces

FOLDER = Path(__file__).parent.parent / "assets/icons"
SIDE = 512

surface = surfaces.asset("icons/tateti", SIDE).contents
icon = Image.frombytes("RGBA", (SIDE, SIDE), ctypes.string_at(surface.pixels, 4 * SIDE * SIDE))
icon.save(FOLDER / "tateti.ico", sizes=[(side, side) for side in (16, 32, 48, 256)])

# Pillow would write eight sizes, and macOS scales one as well.
png = io.BytesIO()
icon.save(png, "PNG", optimize=True)
header = struct.pack(">4sI4sI", b"icns", png.tell() + 16, b"ic09", png.tell() + 8)
(FOLDER / "tateti.icns").write_bytes(header + png.getvalue())
