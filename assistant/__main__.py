"""`python -m assistant` is the `kaiju-table` command."""

from assistant.cli import main

if __name__ == "__main__":
    main(prog_name="kaiju-table")
