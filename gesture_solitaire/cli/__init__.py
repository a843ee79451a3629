"""The command line. Each command's module imports its heavy parts lazily, so that `--help` is quick."""

import errno
import importlib
import io
import os
import pkgutil
import re
import sys
from itertools import pairwise
from pathlib import Path

import click

from gesture_solitaire.errors import UserError
from gesture_solitaire.limits import MAX_PIXELS

# Libraries read these as they load.
ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",  # our matrices are small, and idle threads spin
    "OPENCV_IO_MAX_IMAGE_PIXELS": str(MAX_PIXELS),  # a larger picture is refused from its header
    "OPENCV_LOG_LEVEL": "SILENT",
    "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS": "0",  # or cameras open slowly (opencv/opencv#17687)
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}
STREAM_ADDRESS = re.compile(
    r"(--[\w-]+=)?(\w\w+:/|[\w.-]+:\d+[/?#]|[^\s/\\]+:[^\\]*@\S|(\d+(\.\d+){3}|localhost|\S+\.local)[/?#])"
)
"""With or without its scheme. It is stricter than `is_address`, which would take `clips/a.mp4` for one."""
NO_MEDIA_FOUNDATION = (
    "OpenCV cannot be loaded. On an N edition of Windows it needs the Media Feature Pack: add that under "
    "Optional features in Settings, and restart the computer."
)


class Commands(click.Group):
    """Each public module of this package holds one `command`, and `play` is the default."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for before, word in pairwise(["", *args]):
            # Anywhere else, an error would repeat it, password and all.
            is_in_place = before in ("--source", "--profile") or word.startswith("--source=")
            if STREAM_ADDRESS.match(word) and not is_in_place and not Path(word).exists():
                raise click.UsageError(
                    "A camera's address goes after --source, on play, watch, record or calibrate."
                )
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["play", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error
        except ImportError as error:
            if sys.platform == "win32" and "DLL load failed while importing cv2" in str(error):
                raise click.ClickException(NO_MEDIA_FOUNDATION) from error
            raise
        except OSError as error:
            if error.errno == errno.EPIPE:  # click ends quietly on a closed pipe
                raise
            if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
                raise OSError(errno.EPIPE, "Broken pipe") from error  # as Windows reports one (bpo-35754)
            subject = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{subject}{error.strerror or error}.") from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gesture-solitaire", message="gesture-solitaire %(version)s")
def main() -> None:
    """Klondike played with a bare hand under a webcam. With no command, it plays."""
    for name, value in ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe's encoding may lack a name's script
