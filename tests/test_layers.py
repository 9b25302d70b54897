import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter

import pytest

from tests.support.matches import ROOT

# Every layer may use these.
SHARED = {"__version__", "errors", "language", "processes", "safe_text", "text"}
CORE = ["game", "crypto", "protocol", "bots", "coaching", "link"]
FOR_THE_SERVER = [*CORE, "wording", "formats", "viewer", "relay"]
FRONT_ENDS = ["browser", "terminal", "cli"]
LAYERS = [*FOR_THE_SERVER, "transport", "storage", "backup", "play", "archive_client", *FRONT_ENDS]
INPUT_AND_OUTPUT = {"trio", "socket", "ssl", "asyncio", "pathlib", "subprocess", "time"}


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import, which this cannot judge"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports(folder):
    found = {name for path in folder.rglob("*.py") for name in imports_in(path)}
    assert found
    return found


def layers_used(folder):
    ours = (name.split(".") for name in imports(folder) if name.startswith("koikoi_net."))
    return {parts[1] for parts in ours} - SHARED


def packages_used(layer):
    return {name.split(".")[0] for name in imports(ROOT / "koikoi_net" / layer)}


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_up_the_list(layer):
    assert layers_used(ROOT / "koikoi_net" / layer) <= set(LAYERS[: LAYERS.index(layer) + 1])
    assert "replay_server" not in packages_used(layer)


def test_every_folder_is_a_layer():
    folders = (ROOT / "koikoi_net").glob("*/__init__.py")
    assert {path.parent.name for path in folders} == set(LAYERS)


def test_the_server_imports_nothing_below_the_viewer():
    """But for the files of the page that plays, whose Python it serves and never runs."""
    assert layers_used(ROOT / "replay_server") <= {*FOR_THE_SERVER, "browser"}
    for name in imports(ROOT / "replay_server"):
        assert not name.startswith(("koikoi_net.browser.worker", "koikoi_net.browser.presenter"))


def test_the_transport_knows_no_match():
    assert layers_used(ROOT / "koikoi_net" / "transport") == {"relay", "transport"}


def test_packages_import_nothing_by_themselves():
    """Or `--help` would load what it does not need."""
    for package in ("koikoi_net", "replay_server"):
        for path in (ROOT / package).rglob("__init__.py"):
            nodes = ast.walk(ast.parse(path.read_bytes()))
            assert not any(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes), path


def test_the_game_needs_only_the_standard_library():
    assert packages_used("game") <= {*sys.stdlib_module_names, "koikoi_net"}


@pytest.mark.parametrize("layer", CORE)
def test_the_core_has_no_input_or_output(layer):
    assert packages_used(layer) & INPUT_AND_OUTPUT == set()


def test_the_link_has_no_thread_clock_or_chance_of_its_own():
    allowed = {"abc", "collections", "contextlib", "dataclasses", "enum", "functools", "hmac"}
    allowed |= {"math", "random", "types", "typing"}  # a bot's `Random` is seeded by the driver
    assert packages_used("link") - {"koikoi_net"} <= allowed
    assert {name for name in imports(ROOT / "koikoi_net" / "link") if "random" in name} == {
        "random.Random"
    }


def import_all(layers, without):
    """Import every module of these layers, in a Python that lacks some others."""
    paths = (path for layer in layers for path in (ROOT / "koikoi_net" / layer).glob("[!_]*.py"))
    modules = [f"koikoi_net.{path.parent.name}.{path.stem}" for path in paths]
    modules = [module for module in modules if not module.endswith("_js")]  # a browser's own
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({without})); import {', '.join(modules)}"
    )
    subprocess.run([sys.executable, "-c", program], check=True, cwd=ROOT)


def test_a_home_needs_nothing_that_a_browser_lacks():
    import_all(
        ["storage", "backup"],
        without=["cryptography", "trio", "ssl", "filelock", "tomlkit", "ifaddr"],
    )


@cache
def module_graph():
    """Who imports whom, wherever in the file."""
    paths = (
        p for package in ("koikoi_net", "replay_server") for p in (ROOT / package).rglob("*.py")
    )
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}
    return {
        module: {n if n in modules else n.rpartition(".")[0] for n in imports_in(path)}
        & modules.keys()
        for module, path in modules.items()
    }


def test_there_is_no_import_cycle():
    TopologicalSorter(graph := module_graph()).prepare()  # its error lists the cycle
    assert "koikoi_net.cli.welcome" in graph["koikoi_net.cli.app"]  # inside a function


def test_only_the_table_of_commands_loads_one():
    assert [m for used in module_graph().values() for m in used if ".cli.commands." in m] == []


def test_the_core_has_no_words():
    for layer in CORE:
        ours = {name.split(".")[1] for name in imports(ROOT / "koikoi_net" / layer) if "." in name}
        assert ours.isdisjoint({"language", "text"}), layer
    import_all(CORE, without=["gettext"])
