"""OpenCV's own V4L2 code, or its DirectShow code when run by scripts/test_under_wine.sh."""

import json
import time

import pytest

from tests.rigs.rig import SIZE, UNDER_WINE
from tests.support.mjpeg import numbered_picture

v4l2_only = pytest.mark.skipif(UNDER_WINE, reason="Wine does not pass this on to DirectShow")


def test_a_camera_that_is_slow_to_start_is_waited_for_and_started_once(rig):
    camera = rig.add("Desk Cam", warm_up_s=8.5 if UNDER_WINE else 1.2)  # only DirectShow gives up by itself
    with rig.watch() as seen:
        seen.wait_for_frames()
    assert (seen.states, seen.label, camera.starts) == (["working"], "Desk Cam", 1)


def test_a_stalled_camera_is_frozen_and_gives_no_pictures(rig):
    camera = rig.add("Desk Cam")
    with rig.watch() as seen:
        seen.wait_for_frames()
        camera.stalled = True
        seen.wait_for("frozen")
        count = len(seen.numbers)
        time.sleep(1.2)
        assert len(seen.numbers) == count
        camera.stalled = False
        seen.wait_for_frames()
    assert (seen.states, camera.starts) == (["working", "frozen", "working"], 1)
    assert seen.numbers == sorted(set(seen.numbers))


SWITCHING = """
import time
from gesture_solitaire.capture.camera import Camera, parse_source
for pause_s in (0, 0.05, 0.3):
    for name in ("Lid", "Desk", "Lid", "Desk"):
        with Camera(parse_source(name)):
            time.sleep(pause_s)
with Camera(parse_source("Lid")) as camera:
    assert camera.next_frame(60)
"""


def test_cameras_can_be_switched_while_they_open(rig):
    rig.add("Lid Camera", warm_up_s=0.5)
    rig.add("Desk Cam", warm_up_s=0.5)
    result = rig.run("-X", "faulthandler", "-c", SWITCHING)
    assert (result.returncode, result.stderr) == (0, "")


@v4l2_only
def test_damaged_frames_are_passed_over_in_silence(rig):
    camera = rig.add("Desk Cam")
    whole = camera.frame
    damage = {
        1: lambda jpeg: b"",
        2: lambda jpeg: jpeg[:100],
        3: lambda jpeg: b"noise" * 99,
        4: lambda jpeg: jpeg.replace(b"\xff\xda", b"extra\xff\xda"),  # libjpeg warns of this, and reads on
    }
    camera.frame = lambda number: damage.get(number % 6, bytes)(whole(number))
    with rig.watch() as seen:
        seen.wait_for_frames(12)
    assert (seen.states, camera.starts) == (["working"], 1)
    assert {number % 6 for number in seen.numbers} == {4, 5, 0}


@v4l2_only
def test_an_unplugged_camera_comes_back(rig):
    camera = rig.add("Desk Cam")
    with rig.watch() as seen:
        seen.wait_for_frames()
        camera.unplug()
        seen.wait_for("unplugged")
        camera.plug_in()
        seen.wait_for_frames()
    assert seen.states == ["working", "unplugged", "working"]


@v4l2_only
def test_raw_nodes_are_not_listed_and_infrared_is_not_chosen(rig):
    for number in range(3):
        rig.add(f"ISYS Capture {number}", flags=["raw"]).stalled = True
    infrared = rig.add("Lid Camera", flags=["grey"])
    infrared.frame = lambda number: numbered_picture(number, SIZE)[..., 0].tobytes()
    rig.add("Lid Camera")
    listed = json.loads(rig.run("-m", "gesture_solitaire", "cameras", "--json").stdout)
    assert [camera["path"] for camera in listed] == ["/dev/video4", "/dev/video3"]
    with rig.watch() as seen:
        seen.wait_for_frames()
    assert (seen.label, infrared.starts) == ("Lid Camera (2)", 0)

    rig.cameras[-1].unplug()  # with no other, it will do
    with rig.watch() as seen:
        seen.wait_for_frames()
    assert seen.label == "Lid Camera"
