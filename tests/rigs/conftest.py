import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.rigs.rig import UNDER_WINE, Rig


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    if sys.platform != "linux" or not shutil.which("cc"):
        pytest.skip("it needs Linux and a C compiler, or scripts/test_under_wine.sh")
    path = tmp_path_factory.mktemp("rig") / "camera.so"
    source = Path(__file__).with_name("camera.c")
    subprocess.run(["cc", "-Wall", "-shared", "-fPIC", "-o", path, source, "-ldl"], check=True)
    return path


@pytest.fixture
def rig(request, tmp_path, home, pytestconfig):
    environment = {"PYTHONPATH": str(pytestconfig.rootpath)}
    if UNDER_WINE and "CAMERA_RIG" in os.environ:  # Wine itself was started with the library
        folder = Path(f"Z:{os.environ['CAMERA_RIG']}")
    else:
        folder = tmp_path / "dev"
        folder.mkdir()
        environment |= {"CAMERA_RIG": str(folder), "LD_PRELOAD": str(request.getfixturevalue("library"))}
    rig = Rig(folder, environment)
    yield rig
    for camera in rig.cameras:
        camera.unplug()
