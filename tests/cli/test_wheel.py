import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.cli.server import serving

ROOT = Path(__file__).parents[2]


@pytest.mark.long
def test_a_wheel_installed_outside_the_checkout_serves_pages_and_scenarios(tmp_path):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True).stdout

    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    home = tmp_path / "venv"
    venv.create(home, symlinks=os.name != "nt")
    folders = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python = Path(folders["scripts"]) / "python"
    run(sys.executable, "-m", "pip", "--python", home, "install", "--no-deps", "--no-index", wheel)
    # The libraries are borrowed, to need no network. The editable install among them is not: only a real
    # site folder has its .pth files read.
    (Path(folders["purelib"]) / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    assert str(home) in run(python, "-c", "import assistant; print(assistant.__file__)")
    assert "2-1" in run(python.with_name("kaiju-table"), "odds", "attack", "4", "2")
    with serving(tmp_path / "data", python, cwd=tmp_path) as server:
        status, game = server.ask("/api/games", {"scenario": "tokyo"})
        assert status == 201
        for path in ("/", "/devices", "/odds", "/rules", "/new/tokyo", f"/games/{json.loads(game)['id']}"):
            status, page = server.ask(path)
            assert status == 200, path
            assert {server.ask(file)[0] for file in re.findall(r'"(/static/[^"]+)"', page)} == {200}
