"""Videos that only the ffmpeg program can make."""

import shutil
import subprocess

import pytest

from tests.support.mjpeg import numbered_picture

TURNING = [(number, (96, 160, 3) if number < 12 else (160, 96, 3)) for number in range(24)]
"""Each frame's number and shape."""


def ffmpeg(*arguments, data=b""):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is not installed")
    result = subprocess.run(["ffmpeg", "-v", "error", *arguments], input=data, capture_output=True)
    if result.returncode:
        pytest.skip(f"this ffmpeg cannot do that: {result.stderr}")


def turning_video(folder, codec, suffix):
    for name, frames in (("wide", TURNING[:12]), ("tall", TURNING[12:])):
        height, width, _ = frames[0][1]
        data = b"".join(numbered_picture(number, (width, height)).tobytes() for number, _ in frames)
        pixels = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        options = (
            f"-f rawvideo -pix_fmt bgr24 -s {width}x{height} -r 30 -i - -pix_fmt {pixels} -g 5 -c:v {codec}"
        )
        ffmpeg(*options.split(), folder / f"{name}{suffix}", data=data)
    (folder / "parts.txt").write_text(f"file wide{suffix}\nfile tall{suffix}\n")
    ffmpeg("-f", "concat", "-i", folder / "parts.txt", "-c", "copy", folder / f"turning{suffix}")
    return folder / f"turning{suffix}"
