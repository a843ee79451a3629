#!/usr/bin/env bash
# Runs the tests, and then the demo, with the real Windows wheels under Wine. Arguments go to pytest instead.
# On Debian it needs: wine wine64 libz-mingw-w64 gcc xvfb xauth, and micromamba and pip.
# The first run downloads about 200 MB into $WINE_RIG.
set -euo pipefail
cd "$(dirname "$0")/.."
rig=${WINE_RIG:-$PWD/build/wine}
python=$rig/python
export WINEPREFIX=$rig/prefix WINEDEBUG=-all WINEPATH="Z:$python/Library/bin"
export WINEDLLOVERRIDES='mscoree,mshtml,winealsa.drv,winedbg.exe=;ucrtbase=n,b'

if [ ! -e "$rig/ready" ]; then
    mkdir -p "$WINEPREFIX"
    micromamba create --yes --quiet --prefix "$python" --platform win-64 --channel conda-forge python
    rm -f "$python/DLLs/_wmi.pyd" # Python hangs on Wine's WMI
    echo 'import _winapi; del _winapi.CopyFile2' >"$python/Lib/sitecustomize.py" # Wine 8 lacks it
    wineboot --init </dev/null
    cp /usr/x86_64-w64-mingw32/lib/zlib1.dll "$WINEPREFIX/drive_c/windows/system32/"
    touch "$rig/ready"
fi
version=$(basename "$python"/python3??.dll .dll | sed 's/python3/3./')
if ! cmp -s pyproject.toml "$rig/installed.toml"; then
    # pip judges markers by the system that it runs on, so the Windows choices are made here.
    python3 - >"$rig/requirements.txt" <<'PYTHON'
import tomllib
project = tomllib.load(open("pyproject.toml", "rb"))["project"]
for requirement in [*project["dependencies"], *project["optional-dependencies"]["test"], "colorama"]:
    name, _, marker = requirement.partition(";")
    if "== 'linux'" not in marker and "== 'darwin'" not in marker:
        print(name)
PYTHON
    python3 -m pip install --quiet --upgrade --no-compile --target "$python/Lib/site-packages" --platform win_amd64 \
        --python-version "$version" --only-binary :all: --requirement "$rig/requirements.txt"
    cp pyproject.toml "$rig/installed.toml"
fi

rm -rf "$rig/project" "$rig/dev"
mkdir "$rig/project" "$rig/dev"
cp -r gesture_solitaire assets templates tests pyproject.toml "$rig/project"
if [ "$version" = 3.14 ]; then # conda-forge has no 3.15 for Windows yet, so lazy imports are made eager
    find "$rig/project" -name '*.py' -exec sed -i -E \
        -e 's/^lazy (import .*)/try: \1\nexcept ImportError: pass/' -e 's/^lazy //' {} +
fi
cc -shared -fPIC -Wl,-soname,libv4l2.so.0 -o "$rig/libv4l2.so.0" tests/rigs/camera.c -ldl

in_wine() {
    xvfb-run -a env CAMERA_RIG="$rig/dev" LD_PRELOAD="$rig/libv4l2.so.0" LD_LIBRARY_PATH="$rig" \
        PYTHONPATH="Z:$rig/project" wine "$python/python.exe" "$@" </dev/null 2>&1 | cat
}
cd "$rig/project"
in_wine -m pytest "$@"
if [ $# = 0 ]; then
    GESTURE_SOLITAIRE_HOME="Z:$rig/project/home" in_wine -m gesture_solitaire demo --headless --json | grep '"won": true'
fi
