"""Every speed target, each in a process of its own: `python -m benchmarks`."""

import subprocess
import sys

for name in (
    "unit",
    "play",
    "verify",
    "engine",
    "start",
    "screen",
    "browser",
    "device_check",
    "home",
    "progress",
    "relay",
    "archive",
):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
