"""Writers that wrap ready-made JPEG pictures as video.

OpenCV's writer encodes the pixels itself, keeps one fixed rate, hides a full disk, and leaves nothing
readable of an MP4 after a kill. These files are valid after every picture, and tell where its bytes lie.
"""
