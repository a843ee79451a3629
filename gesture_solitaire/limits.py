"""What is refused as too large. The command line needs these before it imports OpenCV."""

MAX_PIXELS = 120_000_000
MAX_PICTURE_BYTES = 200_000_000
MAX_FRAME_SIDE_PX = 8192
MAX_GALLERY_FILES = 10_000
MAX_POOLED_MODELS = 5_000
