"""The guided calibration: the same as `gesture-solitaire calibrate`, with the same options."""

import sys

from gesture_solitaire.cli import main

if __name__ == "__main__":
    main(["calibrate", *sys.argv[1:]], prog_name="gesture-solitaire")
