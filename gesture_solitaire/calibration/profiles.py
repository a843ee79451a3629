"""The player's profiles on disk. A name is kept inside its file, and has no part in the file's path."""

import os
import sys
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from gesture_solitaire import storage
from gesture_solitaire.calibration.profile import Profile
from gesture_solitaire.errors import UserError
from gesture_solitaire.saved.store import Store

VERSION = 2


def tidy(name: str) -> str:
    """The same name however it was typed: macOS, for one, spells an accent as a letter of its own."""
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode()).strip()
    if not name:
        raise UserError("A profile's name cannot be empty.")
    return name


class Profiles:
    """A file that cannot be used is left as it is, and named in `problems`.

    Of two profiles with one name, the one that was here first keeps it.
    """

    def __init__(self, store: Store) -> None:
        self.problems: list[str] = []
        self.files: dict[Path, Profile] = {}
        self.store = store
        self._folder = storage.player_folder() / "profiles"
        self._known_path = self._folder.with_name(".known-profiles")
        known: list[bytes] = []
        with suppress(OSError):
            known = self._known_path.read_bytes().splitlines()
        paths = self._folder.glob("[!.]*.json")
        for path in sorted(paths, key=lambda path: (os.fsencode(path.name) not in known, _arrival(path))):
            self._load(path)
        if (name := store.settings.profile_name) is not None and self.chosen is None:
            self.problems.append(f'The profile "{name}" is not there, so the shipped templates are in use.')

    def __iter__(self) -> Iterator[Profile]:
        return iter(sorted(self.files.values(), key=lambda profile: profile.name.casefold()))

    @property
    def chosen(self) -> Profile | None:
        return next((each for each in self if each.name == self.store.settings.profile_name), None)

    @property
    def free_name(self) -> str:
        return next(name for number in count(1) if not self.find(name := f"Player {number}"))

    def find(self, name: str) -> Profile | None:
        return self.files[path] if (path := self.path_of(name)) else None

    def path_of(self, name: str) -> Path | None:
        name = tidy(name)
        return next((path for path, profile in self.files.items() if profile.name == name), None)

    def named(self, name: str) -> Profile:
        """Raises UserError if there is none."""
        if profile := self.find(name):
            return profile
        known = ", ".join(f'"{profile.name}"' for profile in self)
        advice = f"There are: {known}." if known else "Make one with `gesture-solitaire calibrate`."
        raise UserError(" ".join([f'There is no profile called "{name}". {advice}', *self.problems]))

    def choose(self, name: str | None) -> None:
        """None is for the shipped templates."""
        name = None if name is None else self.named(name).name
        self.store.save_settings(replace(self.store.settings, profile_name=name))

    def save(self, profile: Profile) -> None:
        """It takes the place of any profile of the same name."""
        self._write(self.path_of(profile.name) or self._folder / f"{uuid.uuid4().hex[:12]}.json", profile)

    def rename(self, name: str, new_name: str) -> None:
        profile = self.named(name)
        if self.find(new_name) not in (None, profile):
            raise UserError(f'There is already a profile called "{new_name}".')
        was_chosen = profile == self.chosen
        self._write(self._path(profile), replace(profile, name=new_name))
        if was_chosen:
            self.choose(new_name)

    def delete(self, name: str) -> None:
        profile = self.named(name)
        path, was_chosen = self._path(profile), profile == self.chosen
        try:
            storage.patiently(lambda: path.unlink(missing_ok=True))
        except OSError as error:
            raise UserError(f"{path} cannot be deleted: {error.strerror}.") from error
        del self.files[path]
        if was_chosen:
            self.choose(None)

    def _path(self, profile: Profile) -> Path:
        return next(path for path, each in self.files.items() if each is profile)

    def _write(self, path: Path, profile: Profile) -> None:
        profile = replace(profile, name=tidy(profile.name))
        try:
            with storage.writing_lock(self._folder.parent):
                storage.write_document(path, profile, VERSION)
                names = {os.fsencode(each.name) for each in (*self.files, path)}
                storage.write_atomically(self._known_path, b"\n".join(sorted(names)))
        except OSError as error:
            cause = error.strerror or "another copy of the game is in the way"
            raise UserError(f"The profile cannot be saved in {path.parent}: {cause}.") from error
        self.files[path] = profile

    def _load(self, path: Path) -> None:
        try:
            profile = storage.read_document(path, Profile, VERSION)
        except UserError as error:
            self.problems.append(str(error))
        except OSError as error:
            self.problems.append(f"{path} cannot be read: {error.strerror}.")
        else:
            # A copied or edited file may repeat a name, or have none.
            name = tidy(profile.name.strip() or path.stem.strip() or "Player")
            names = (name if number == 1 else f"{name} ({number})" for number in count(1))
            free_name = next(each for each in names if not self.find(each))
            self.files[path] = profile = replace(profile, name=free_name)
            if free_name != name:
                self.problems.append(f'A second profile called "{name}" was found, and is now "{free_name}".')
                with suppress(UserError):  # stored, because the order of arrival changes at the next save
                    self._write(path, profile)


def _arrival(path: Path) -> tuple[int, Path]:
    """For files that are not on the list of known ones. Copying seldom keeps this time."""
    if sys.platform == "win32":
        return path.lstat().st_birthtime_ns, path
    return path.lstat().st_ctime_ns, path
