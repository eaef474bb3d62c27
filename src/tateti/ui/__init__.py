"""The window. Only `tateti.ui.sdl` calls SDL; the rest takes plain events and a canvas."""
