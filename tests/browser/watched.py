"""The real server, which also notes the name of each template that it renders."""

import os
import runpy
from pathlib import Path

from jinja2 import Environment

NOTES = "KAIJU_RENDERED"


def _noting(load):
    def noting(*arguments):
        template = load(*arguments)
        with Path(os.environ[NOTES]).open("a") as notes:
            print(template.name, file=notes)
        return template

    return noting


if __name__ == "__main__":
    Environment.get_template = _noting(Environment.get_template)
    Environment.select_template = _noting(Environment.select_template)
    runpy.run_module("assistant", run_name="__main__")
