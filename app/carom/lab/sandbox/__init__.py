"""The sandbox: build a scene, measure it, rewind it, save it and share it."""
