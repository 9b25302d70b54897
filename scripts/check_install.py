"""Install the project as a user would, in clean venvs outside the checkout, and use it.

One venv gets a wheel built from the sdist, and the other the committed HEAD from a git URL.
Each, and a `uv tool` with no npm but its own, then fetches the runtime and plays a browser.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from contextlib import ExitStack
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tests.support.browser import chromium
from tests.support.commands import LOOPBACK
from tests.support.computers import BOT, ONE_ROUND, Computer
from tests.support.play_page import Phone, assert_one_valid_log

ROOT = Path(__file__).parents[1]
# This environment's programs, among which .ci/run has put npm.
TOOLS = Path(sys.executable).parent


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # With no flags, `build` makes the sdist and then the wheel from that.
        run(folder, sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT)
        (wheel,) = folder.glob("dist/*.whl")
        for name, source in (("wheel", str(wheel)), ("git", f"git+{ROOT.as_uri()}")):
            venv.create(folder / name / "venv", with_pip=True)
            use(folder / name, source)
            path = os.pathsep.join([str(TOOLS), os.environ["PATH"]])
            play_a_browser(folder / name, folder / name / "venv" / TOOLS.name / "koikoi", path)
            print(f"installed from the {name}: demo, practice, the server and the page work")

        (tool := folder / "tool").mkdir()
        places = {"UV_TOOL_DIR": str(tool / "tools"), "UV_TOOL_BIN_DIR": str(tool / "bin")}
        install = [TOOLS / "uv", "tool", "install", "--quiet", "--python", sys.executable]
        subprocess.run([*install, ".[browser]"], cwd=ROOT, env=os.environ | places, check=True)
        assert not shutil.which("npm", path=tool / "bin")
        play_a_browser(tool, tool / "bin" / "koikoi", str(tool / "bin"))
        print("installed as a uv tool with no npm on the PATH: the page works")


def play_a_browser(folder: Path, koikoi: Path, path: str) -> None:
    with ExitStack() as stack:
        laptop = Computer(stack, folder / "laptop")
        laptop.variables |= {"PATH": path, "PYTHONPATH": "", "KOIKOI_PUBLIC_RELAYS": "off"}
        laptop.variables["KOIKOI_CACHE"] = str(folder / "empty-cache")
        host = laptop.start(koikoi, "host", "--web", *LOOPBACK, *ONE_ROUND, *BOT, "--json")
        phone = Phone(stack.enter_context(chromium()).new_page())
        assert_one_valid_log(laptop, phone.join(host.event("invite")["link"]).play(), host)


def use(folder: Path, source: str) -> None:
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    koikoi = programs / "koikoi"
    run(folder, programs / "python", "-m", "pip", "install", "--quiet", source)
    assert list(folder.glob("venv/**/koikoi_net/py.typed"))
    run(folder, programs / "python", "-c", "import koikoi_net.terminal.fullscreen, koikoi_net.api")
    run(folder, programs / "python", "-m", "pip", "show", "--quiet", "iroh")
    assert "Valid." in run(folder, koikoi, "demo", "--rounds", "1")
    assert "Valid." in run(folder, koikoi, "practice", "--rounds", "1", "--bot", "normal")

    command = [str(programs / "koikoi-server"), "serve", "--port", "0", "--access-log", "off"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            lines = server.stdout or ()
            url = next(found[1] for line in lines if (found := re.search(r"on (http\S+)", line)))
            uploaded = json.loads(run(folder, koikoi, "upload", "--server", url, "--yes", "--json"))
            assert "Valid." in run(folder, koikoi, "verify", uploaded["url"])
            assert uploaded["id"] in fetch(url)
            assert "card-8-1" in fetch(f"{url}/static/cards.svg")
            for page in (uploaded["url"], f"{url}/verify"):
                assets = re.findall(r"static/[\w/.-]+\.(?:js|css)", fetch(page))
                assert assets
                assert all(fetch(f"{url}/{asset}") for asset in assets)
        finally:
            server.terminate()


def run(folder: Path, *command: str | Path) -> str:
    env = {**os.environ, "KOIKOI_HOME": str(folder / "home"), "TMPDIR": str(folder)}
    env["KOIKOI_PUBLIC_RELAYS"] = "off"
    env.pop("PYTHONPATH", None)
    return subprocess.check_output(command, cwd=folder, env=env, text=True, timeout=900)


def fetch(url: str) -> str:
    with build_opener(ProxyHandler({})).open(url, timeout=60) as answer:
        return str(answer.read(), "utf-8")


if __name__ == "__main__":
    main()
