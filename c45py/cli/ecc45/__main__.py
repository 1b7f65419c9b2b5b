"""``python -m c45py.cli.ecc45`` is ``ecc45``."""

from c45py.cli.ecc45 import main

if __name__ == "__main__":
    main()
