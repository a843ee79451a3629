import json
import shutil
import struct
import subprocess
import sys
import time
import zlib

import numpy as np
import pytest
from click.testing import CliRunner

from gesture_solitaire.cli import main
from gesture_solitaire.shapes import gallery as galleries
from gesture_solitaire.shapes import weights
from tests.shapes.drawings import blob, drawn, posed, save

LABELS = ["leaf", "pebble", "雲"]


def shapes(*arguments):
    return CliRunner().invoke(main, ["shapes", *map(str, arguments)], catch_exceptions=False)


def weights_text(values, version=1):
    return json.dumps({"version": version, "weights": values}, indent=1)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def gallery(tmp_path):
    for seed, label in enumerate(LABELS):
        for copy in range(3):
            save(tmp_path / "gallery" / label / f"{copy}.PNG", drawn(posed(blob(seed, copy), 50 * copy)))
    return tmp_path / "gallery"


@pytest.fixture
def cloud(tmp_path):
    return save(tmp_path / "облако.jpg", 255 - drawn(posed(blob(2, 9), 200, 0.8)))


@pytest.mark.parametrize("method", ["context", "partial", "fourier", "vote", "pooled"])
def test_classify_prints_a_line_a_picture(gallery, cloud, method):
    result = shapes("classify", gallery, cloud, gallery / "leaf" / "0.PNG", "--method", method)
    assert result.stdout == f"{cloud}\t雲\n{gallery / 'leaf' / '0.PNG'}\tleaf\n"
    assert (result.exit_code, result.stderr) == (0, "")


def test_bad_pictures_are_named_and_the_rest_classified(gallery, cloud, tmp_path):
    save(tmp_path / "blank.png", np.zeros((50, 50), np.uint8))
    (tmp_path / "short.png").write_bytes((gallery / "leaf" / "0.PNG").read_bytes()[:200])
    result = shapes("classify", gallery, "blank.png", "short.png", "gone.png", "gallery", cloud, "--json")
    assert [json.loads(line)["label"] for line in result.stdout.splitlines()] == [None] * 4 + ["雲"]
    assert result.exit_code == 1
    for sentence in ("blank.png is blank", "short.png is not a picture", "gone.png cannot", "gallery cannot"):
        assert sentence in result.stderr


def test_strays_are_passed_over_with_a_word(gallery):
    strays = ["notes.txt", "leaf/Thumbs.db", "leaf/._0.PNG", "leaf/empty.png", "loose.png"]
    for name in strays:
        (gallery / name).write_bytes(b"")
    shutil.copytree(gallery / "leaf", gallery / ".thumbnails")
    result = shapes("evaluate", gallery, "--json")
    assert json.loads(result.stdout)["confusion"] == {label: {label: 3} for label in LABELS}
    assert all(name.split("/")[-1] in result.stderr for name in [*strays, ".thumbnails"])


def test_evaluate_shows_a_misfiled_picture(gallery):
    save(gallery / "leaf" / "more" / "wrong.png", drawn(blob(1, 5) * (1.15, 1)))
    lines = [line.split() for line in shapes("evaluate", gallery).stdout.splitlines()]
    assert lines[2:4] == [["3", "1", ".", "#1", "leaf"], [".", "3", ".", "#2", "pebble"]]
    assert " ".join(lines[-1]) == "Leave-one-out accuracy: 90.0% (9 of 10)"


def test_many_labels_are_listed_instead_of_gridded(gallery, monkeypatch):
    monkeypatch.setattr("gesture_solitaire.cli.shapes.WIDEST_MATRIX", 2)
    assert "pebble: 3 pebble\n" in shapes("evaluate", gallery).stdout


@pytest.mark.parametrize(("spare", "scored_on"), [("none", "On 3 pictures"), ("[12].PNG", "cut copies")])
def test_tuned_weights_repeat_and_load(gallery, cloud, tmp_path, spare, scored_on):
    for path in list(gallery.glob(f"*/{spare}")):
        path.unlink()
    assert scored_on in shapes("tune", gallery).stdout
    shapes("tune", gallery, "--output", "again.json")
    assert (tmp_path / "again.json").read_bytes() == (tmp_path / "shape-weights.json").read_bytes()
    assert shapes("classify", gallery, cloud, "--weights", "again.json").stdout == f"{cloud}\t雲\n"


def test_weights_change_the_distance(gallery, cloud, tmp_path):
    (tmp_path / "one.json").write_text(weights_text([1] + [0] * 21))
    plain, weighted = (
        json.loads(shapes("classify", gallery, cloud, "--json", *more).stdout)["distance"]
        for more in (["--method", "fourier"], ["--weights", "one.json"])
    )
    assert weighted < plain


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_weights_saved_by_any_editor_are_read(tmp_path, encoding):
    (tmp_path / "w.json").write_text(weights_text([2, 1.0] * 11), encoding, newline="\r\n")
    assert weights.read_weights(tmp_path / "w.json").tolist() == [1, 0.5] * 11


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot be read"),
        (weights_text([1] * 22)[:40], "cannot be read"),
        ("{}", "missing required field"),
        (weights_text([1] * 21), "has 21 weights"),
        (weights_text(["one"] * 22), "got `str`"),
        (weights_text([0] * 22), "some above"),
        (weights_text([-1] + [1] * 21), "below zero"),
        (weights_text([float("nan")] + [1] * 21), "finite"),
        (weights_text([1] * 22, version=2), "newer version"),
    ],
)
def test_a_bad_weights_file_is_named(gallery, cloud, tmp_path, text, cause):
    (tmp_path / "w.json").write_text(text)
    result = shapes("classify", gallery, cloud, "--weights", "w.json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "w.json" in result.stderr
    assert cause in result.stderr


def test_weights_are_replaced_only_when_asked(gallery, tmp_path):
    path, mine = tmp_path / "shape-weights.json", weights_text([1] * 22)
    path.write_text(mine)
    assert "--force" in shapes("tune", gallery).stderr
    assert path.read_text() == mine
    assert shapes("tune", gallery, "--force").exit_code == 0
    assert path.read_text() != mine


def test_large_pictures_are_read_one_at_a_time(gallery, monkeypatch):
    read_image, reading, most = galleries.read_image, [], []

    def slowly(*arguments):
        reading.append(1)
        time.sleep(0.01)
        most.append(len(reading))
        reading.pop()
        return read_image(*arguments)

    monkeypatch.setattr(galleries, "LARGE_PIXELS", 400 * 400)
    monkeypatch.setattr(galleries, "read_image", slowly)
    assert (shapes("evaluate", gallery).exit_code, most) == (0, [1] * 9)


def test_unfit_galleries_are_refused(gallery, cloud, tmp_path, monkeypatch):
    assert "needs a subfolder" in shapes("classify", gallery / "leaf", cloud).stderr
    save(tmp_path / "small" / "leaf" / "0.png", drawn(blob(0)))
    assert "none can be left out" in shapes("evaluate", "small").stderr
    assert "only one label" in shapes("tune", "small").stderr
    monkeypatch.setattr(galleries, "MAX_GALLERY_FILES", 8)
    assert "the limit is 8 files" in shapes("evaluate", gallery).stderr


def test_a_huge_picture_is_refused_from_its_header(gallery, tmp_path):
    data = bytearray((gallery / "leaf" / "0.PNG").read_bytes())
    data[16:24] = struct.pack(">II", 20_000, 20_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "huge.png").write_bytes(data)
    arguments = [sys.executable, "-m", "gesture_solitaire", "shapes", "classify", gallery, "huge.png"]
    result = subprocess.run(arguments, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr == "Error: huge.png is too large: the limits are 120 megapixels and 200 MB.\n"
