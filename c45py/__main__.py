"""``python -m c45py`` is ``c45``."""

from c45py.cli.c45 import main

if __name__ == "__main__":
    main()
