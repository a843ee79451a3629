import cv2
import numpy as np
import pytest

from gesture_solitaire.capture.files import open_footage
from gesture_solitaire.errors import UserError
from gesture_solitaire.images import encode_png
from tests.support.mjpeg import number_of, numbered_picture
from tests.support.videos import TURNING, ffmpeg, turning_video

COUNT = 45


def write_video(path, size=(320, 240), count=COUNT):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 30, size)
    for number in range(count):
        writer.write(numbered_picture(number, size))
    writer.release()
    return path


def numbers(path):
    with open_footage(path) as footage:
        return [number_of(frame.bgr) for frame in footage], footage.warning


@pytest.fixture
def convert(tmp_path):
    def convert(name, options):
        ffmpeg("-i", write_video(tmp_path / "source.mp4"), *options.split(), tmp_path / name)
        return tmp_path / name

    return convert


@pytest.mark.parametrize("suffix", [".mp4", ".mov", ".avi", ".mkv"])
def test_frames_come_in_order_with_their_times(tmp_path, suffix):
    with open_footage(write_video(tmp_path / f"clip{suffix}")) as footage:
        frames = list(footage)
    assert [(frame.index, number_of(frame.bgr)) for frame in frames] == [(n, n) for n in range(COUNT)]
    assert [frame.time_s for frame in frames] == pytest.approx(np.arange(COUNT) / 30, abs=0.001)
    assert (footage.fps, footage.frame_count, footage.warning) == (30, COUNT, None)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("h264.mkv", "-c:v libx264 -preset ultrafast"),
        ("hevc.mov", "-c:v libx265 -preset ultrafast"),
        ("live.webm", "-c:v libvpx-vp9 -deadline realtime -live 1"),
        ("longer-sound.mkv", "-f lavfi -i sine=d=4 -c:v copy -c:a flac"),
    ],
)
def test_other_codecs_are_read_whole(convert, name, options):
    assert numbers(convert(name, options)) == (list(range(COUNT)), None)


def ask_for_a_quarter_turn(path):
    data = bytearray(path.read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 20] = np.array([0, 1 << 16, 0, -1 << 16, 0], ">i4").tobytes()
    path.write_bytes(data)
    return path


def test_rotation_metadata_is_applied(tmp_path):
    with open_footage(ask_for_a_quarter_turn(write_video(tmp_path / "portrait.mp4"))) as footage:
        footage.seek(5)
        assert number_of(np.rot90(footage.read().bgr)) == 5


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("wide.mp4", "-vf scale=240:240,setsar=4/3 -c:v libx264"),
        ("tall.ts", "-vf scale=320:160,setsar=2/3 -c:v libx264"),
        ("container.mkv", "-vf scale=160:240,setsar=2 -c:v ffv1"),
    ],
)
def test_pixels_are_made_square(convert, name, options):
    with open_footage(convert(name, options)) as footage:
        assert {frame.bgr.shape for frame in footage} == {(240, 320, 3)}


def test_pixels_are_made_square_before_they_are_turned(convert):
    path = convert("wide.mp4", "-vf scale=240:240,setsar=4/3 -c:v libx264")
    with open_footage(ask_for_a_quarter_turn(path)) as footage:
        assert footage.read().bgr.shape == (320, 240, 3)


@pytest.mark.parametrize(
    ("codec", "suffix"), [("libx264", ".ts"), ("libx265", ".ts"), ("libvpx", ".webm"), ("mjpeg", ".mkv")]
)
def test_a_picture_that_turns_keeps_its_shape(tmp_path, codec, suffix):
    with open_footage(turning_video(tmp_path, codec, suffix)) as footage:
        assert [(number_of(frame.bgr), frame.bgr.shape) for frame in footage] == TURNING
        for index in (13, 3):
            footage.seek(index)
            assert footage.read().bgr.shape == TURNING[index][1]


def test_a_variable_rate_gives_true_times_and_exact_seeks(convert):
    kept = [n for n in range(COUNT) if n < 15 or n % 3 == 0]
    path = convert("variable.mp4", "-vf select='lt(n,15)+not(mod(n,3))' -fps_mode vfr -g 5")
    with open_footage(path) as footage:
        assert [frame.time_s for frame in footage] == pytest.approx(np.array(kept) / 30, abs=0.001)
        for index in reversed(range(len(kept))):
            footage.seek(index)
            assert number_of(footage.read().bgr) == kept[index]
        assert footage.warning is None


def test_seeking_goes_both_ways_and_past_the_end(tmp_path):
    with open_footage(write_video(tmp_path / "clip.mp4")) as footage:
        for index in (30, 30, 29, 44, 0, 13, 14):
            footage.seek(index)
            frame = footage.read()
            assert (frame.index, number_of(frame.bgr)) == (index, index)
        footage.seek(1000)
        assert footage.read() is None
        footage.seek(44)
        assert footage.read().index == 44


@pytest.mark.parametrize("name", ["My Clip.MP4", "Рука 手.mp4", "100%d.mp4", "no suffix"])
def test_any_name_will_do(tmp_path, name):
    path = write_video(tmp_path / "clip.mp4").rename(tmp_path / name)
    assert numbers(path) == (list(range(COUNT)), None)


@pytest.mark.parametrize("suffix", [".avi", ".mkv"])
def test_a_truncated_file_plays_as_far_as_it_goes(tmp_path, suffix):
    path = write_video(tmp_path / f"cut{suffix}", count=150)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    seen, warning = numbers(path)
    assert 50 < len(seen) < 150
    assert seen[:-1] == list(range(len(seen) - 1))
    assert f"{path} is cut short" in warning


def test_an_mp4_that_lost_its_index_is_an_error_that_says_so(tmp_path):
    path = write_video(tmp_path / "cut.mp4")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(UserError, match=r"cut\.mp4 is cut short"):
        open_footage(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "does not exist"), (b"", "is empty"), (b"Some words.\n" * 999, "is not a video")],
    ids=["missing", "empty", "text"],
)
def test_what_is_no_video_is_an_error_that_names_it(tmp_path, content, cause):
    path = tmp_path / "notes.txt"  # FFmpeg, given this name, would draw the text as a video
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(UserError, match=rf"notes\.txt {cause}"):
        open_footage(path)


def test_a_folder_is_read_in_order_of_number(tmp_path):
    for number in (10, 2, 1, 100):
        (tmp_path / f"Shot {number}.PNG").write_bytes(encode_png(numbered_picture(number)))
    (tmp_path / "._Shot 1.PNG").write_bytes(b"a companion file")
    (tmp_path / "Thumbs.db").write_bytes(b"")
    assert numbers(tmp_path) == ([1, 2, 10, 100], None)

    (tmp_path / "Shot 3.png").write_bytes(b"")
    seen, warning = numbers(tmp_path)
    assert seen == [1, 2, 10, 100]
    assert "Shot 3.png" in warning


def test_a_folder_without_pictures_and_an_outsize_picture_are_refused(tmp_path):
    with pytest.raises(UserError, match="no pictures"):
        open_footage(tmp_path)
    (tmp_path / "1.png").write_bytes(encode_png(np.zeros((2, 9000), np.uint8)))
    with pytest.raises(UserError, match="limit is 8192"):
        open_footage(tmp_path)


def write_pictures(folder, names):
    for number, name in enumerate(names):
        (folder / f"{name}.png").write_bytes(encode_png(numbered_picture(number, (32, 4))))


@pytest.mark.parametrize(
    ("names", "times_s"),
    [
        ("frame_0 frame_0.033 frame_0.1 frame_0.95 frame_1", [0, 0.033, 0.1, 0.95, 1]),
        ("t.9,95s t.10,0s t.10,125s", [0, 0.05, 0.175]),
        ("1799000000.9 1799000000.933333 1799000001.0", [0, 0.033333, 0.1]),
        ("take1.8 take1.9 take1.10 take1.11", None),
        ("v1.2.9 v1.2.10 v1.10.1", None),
        ("09.59.59.95 10.00.00.05 10.00.00.1", None),
        ("2027-01-05_9 2027-01-05_10 2027-01-06_1", None),
    ],
)
def test_names_give_the_order_and_any_times(tmp_path, names, times_s):
    write_pictures(tmp_path, names.split())
    count = len(names.split())
    assert numbers(tmp_path) == (list(range(count)), None)
    with open_footage(tmp_path) as footage:
        assert [frame.time_s for frame in footage] == pytest.approx(times_s or np.arange(count) / 30)


def test_whatever_is_skipped_is_named_at_once_and_moves_no_frame(tmp_path):
    write_pictures(tmp_path, ["0", "2", "4"])
    for name in ("1.HEIC", "3.HEIC", "4.HEIC", "4.jpg.part", "notes.txt"):
        (tmp_path / name).write_bytes(b"?")
    with open_footage(tmp_path) as footage:
        assert "1.HEIC, 3.HEIC, 4.HEIC, 4.jpg.part. Convert" in footage.warning
        assert [frame.index for frame in footage] == [0, 2, 4]


def test_names_of_two_kinds_are_pointed_out(tmp_path):
    write_pictures(tmp_path, ["1", "1 - Copy", "2"])
    assert "check the order: 1 - Copy.png, 1.png" in numbers(tmp_path)[1]
