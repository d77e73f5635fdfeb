"""The program, as `robotslint` and as `python -m robotslint`."""

import gc
import sys


def run() -> int:
    # Starting up and parsing make many objects and few cycles; collecting early only costs time.
    gc.set_threshold(200_000)
    from robotslint._cli import main

    code = main(sys.argv[1:])
    # Spares the last collection, on exit.
    gc.freeze()
    return code


if __name__ == "__main__":
    sys.exit(run())
