"""Where bundled data and the player's data live, and how files are written and read."""

import json
import os
import tempfile
from pathlib import Path
from typing import Annotated

import msgspec
import platformdirs

from gesture_solitaire.errors import UserError

Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e9)]
"""A time as it is stored. The bounds also keep out infinity and NaN."""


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


def write_atomically(path: Path, data: bytes) -> None:
    """After a kill or a full disk the file is the old one or the new one, never a mixture."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def remove_leftovers(path: Path) -> None:
    """Delete what killed writes of this file left behind. No one else may be writing it."""
    for leftover in path.parent.glob(f".{path.name}.*.tmp"):
        leftover.unlink(missing_ok=True)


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
        fields = msgspec.convert(json.loads(path.read_bytes()), dict[str, object])
        check_version(path, fields, version)
        fields.pop("version", None)
        return msgspec.convert(fields, kind, strict=False)  # people also write 3 as 3.0 or "3"
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise DamagedFileError(f"{path} cannot be read: {error}.") from error
