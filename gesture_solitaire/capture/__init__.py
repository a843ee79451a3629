"""Frames from a camera, a stream or a file, and recordings of them."""
