"""Where bundled data and the player's data live, and how files are written and read."""

import glob
import json
import os
import re
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
import platformdirs
lazy from filelock import BaseFileLock, FileLock

from gesture_solitaire.errors import UserError

type Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e9)]
"""A time as it is stored. The bounds also keep out infinity and NaN."""

LOCK_WAIT_S = 2.0
"""Another copy of the game holds the lock for a few milliseconds, unless it is frozen."""
BUSY_DELAYS_S = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)

_STRING = r'"(?:\\.|[^"\\])*"'
_COMMENT_OR_TEXT = re.compile(
    rf"{_STRING}|(?://|#).*|/\*(?s:.*?)(?:\*/|\Z)|['\u2018\u201c]([^'\u2019\u201d\n]*)['\u2019\u201d]|\b([^\W\d]\w*)"
)
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_CONSTANTS = {"true": "true", "false": "false", "null": "null", "none": "null"}


class DamagedFileError(UserError):
    """The file cannot be understood."""


class NewerFileError(UserError):
    """The file was written by a later version, and must be left alone."""


class _Versioned(msgspec.Struct):
    version: int = 1


def bundled(name: str) -> Path:
    """`assets` or `templates`: inside an installed wheel, or beside the package in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def player_folder() -> Path:
    home = os.environ.get("GESTURE_SOLITAIRE_HOME")
    return Path(home) if home else platformdirs.user_data_path("gesture-solitaire", appauthor=False)


def writing_lock(folder: Path) -> BaseFileLock:
    """Held for every write under the player's folder, which several copies of the game may share."""
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / ".writing.lock", timeout=LOCK_WAIT_S)


def patiently[T](action: Callable[[], T]) -> T:
    """Windows denies access to a file for as long as a virus scanner or a backup has it open."""
    for delay_s in BUSY_DELAYS_S:
        with suppress(PermissionError):
            return action()
        time.sleep(delay_s)
    return action()


def check_writable(path: Path, force: bool) -> None:
    """Before any long work: refuse an output that has no folder, or would replace a file unasked."""
    if not path.parent.is_dir():
        raise UserError(f"{path} cannot be written: the folder {path.parent} does not exist.")
    if path.is_dir():
        raise UserError(f"{path} is a folder.")
    if path.is_file() and not force:
        raise UserError(f"{path} already exists. Choose another name, or add --force to replace it.")


def write_atomically(path: Path, data: bytes) -> None:
    """After a kill or a full disk the file is the old one or the new one. Only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    remove_leftovers(path.parent, glob.escape(path.name))
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: Path(name).replace(path))
    finally:
        with suppress(OSError):
            Path(name).unlink()


def remove_leftovers(folder: Path, pattern: str) -> None:
    """Delete what killed writes of these files left behind. No one else may be writing them."""
    for leftover in folder.glob(f".{pattern}.*.tmp"):
        with suppress(OSError):
            leftover.unlink()


def write_document(path: Path, content: object, version: int) -> None:
    """Store a dataclass as JSON, under its format's version."""
    fields = {"version": version, **msgspec.to_builtins(content)}
    text = json.dumps(fields, indent=1, ensure_ascii=False)
    write_atomically(path, text.encode(errors="backslashreplace"))  # names from the system may not be Unicode


def check_version(path: Path, fields: object, version: int) -> None:
    """Refuse a JSON object from a later version of its format. One without a version counts as 1."""
    if msgspec.convert(fields, _Versioned, strict=False).version > version:
        raise NewerFileError(f"{path} was written by a newer version of Gesture Solitaire.")


def read_document[T](path: Path, kind: type[T], version: int) -> T:
    """Read a dataclass from JSON of at most the given version."""
    try:
        fields = msgspec.convert(_parse(patiently(path.read_bytes)), dict[str, object])
        for name in [name for name in fields if plain_name(name) == "version"]:
            check_version(path, {"version": fields.pop(name)}, version)
        return msgspec.convert(fields, kind, strict=False)  # people also write 3 as 3.0 or "3"
    except (ValueError, RecursionError) as error:
        raise DamagedFileError(f"{path} cannot be read: {error}.") from error


def plain_name(name: str) -> str:
    """A field's name without what varies as people type it: case, separators and American spelling."""
    return re.sub(r" \(\d+\)$|[\W_]", "", name).casefold().replace("color", "colour")


def _parse(data: bytes) -> object:
    """JSON, also with comments, a comma after a last item, or quotes that are single, curly or missing."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252")  # what Notepad calls ANSI
    try:
        return json.loads(text, object_pairs_hook=_keep_repeats)
    except json.JSONDecodeError:
        with suppress(json.JSONDecodeError):
            tidied = _LAST_COMMA.sub(r"\1", _COMMENT_OR_TEXT.sub(_as_json, text))
            return json.loads(tidied, object_pairs_hook=_keep_repeats)
        raise


def _as_json(token: re.Match[str]) -> str:
    quoted, word = token.groups()
    if word:
        return _CONSTANTS.get(word.casefold(), json.dumps(word))
    if quoted is not None:
        return json.dumps(quoted)
    return token[0] if token[0].startswith('"') else ""


def _keep_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A name that comes twice gets a number, where `json` would drop its first value without a word."""
    fields: dict[str, object] = {}
    for number, (name, value) in enumerate(pairs, 1):
        fields[f"{name} ({number})" if name in fields else name] = value
    return fields
