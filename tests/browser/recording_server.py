"""Runs the real server, and lists each template that it renders in the file named by its first argument."""

import sys
from pathlib import Path

from jinja2 import Environment

from assistant.cli import main


def record_template(load, notes):
    def noted(*arguments, **options):
        template = load(*arguments, **options)
        print(template.name, file=notes)
        return template

    return noted


if __name__ == "__main__":
    with Path(sys.argv.pop(1)).open("a", buffering=1, encoding="utf-8") as notes:
        Environment.get_template = record_template(Environment.get_template, notes)
        Environment.select_template = record_template(Environment.select_template, notes)
        main()
