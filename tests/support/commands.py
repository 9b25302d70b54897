"""Running `koikoi`, in a process of its own or in this one."""

import json
import os
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager

from tests.support.forked import CAN_FORK, Forked

KOIKOI = [sys.executable, "-m", "koikoi_net"]
LOOPBACK = ["--bind", "127.0.0.1", "--port", "0"]
BOT = ["--bot", "random", "--json"]
# Only a hung process takes this long, however loaded the machine.
HUNG = 200


class Talking:
    def event(self, *wanted):
        """The next event of one of these kinds."""
        for line in self.stdout:
            event = json.loads(line)
            if not wanted or event["event"] in wanted:
                return event
        raise AssertionError(f"no {wanted} came; stderr: {self.stderr.read()}")

    def read_until(self, text):
        seen = ""
        while not seen.endswith(text):
            character = self.stdout.read(1)
            assert character, f"{text!r} never came after: {seen[-500:]}{self.stderr.read()}"
            seen += character
        return seen

    def send(self, line):
        self.stdin.write(line + "\n")
        self.stdin.flush()

    def finish(self):
        """The exit code, the rest of stdout, and stderr."""
        out, err = self.stdout.read(), self.stderr.read()
        return self.wait(), out, err


class Process(Talking, subprocess.Popen):
    pass


class ForkedProcess(Talking, Forked):
    pass


@contextmanager
def processes():
    """Gives `start(*arguments, home=None)`. Whatever is still running at the end is killed.

    With a `program`, or any of `Popen`'s options, Python starts afresh. Otherwise it is forked.
    """
    with ExitStack() as stack:

        def start(*arguments, home=None, program=None, **options):
            env = {**os.environ, "PYTHONUTF8": "1"} | ({"KOIKOI_HOME": str(home)} if home else {})
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            words = list(map(str, arguments))
            if program or options or not CAN_FORK:
                command = [*(program or KOIKOI), *words]
                process = Process(command, env=env, encoding="utf-8", **(pipes | options))
            else:
                process = ForkedProcess(words, env)
            stack.enter_context(process)
            stack.callback(process.kill)
            watchdog = threading.Timer(HUNG, process.kill)
            watchdog.start()
            stack.callback(watchdog.cancel)
            return process

        yield start


def assert_fails(result, code, cause, hint=""):
    """An exit code, one line that names the cause and one that says what to do."""
    returned, _, err = result
    lines = err.splitlines()
    assert (returned, [line.split(": ")[0] for line in lines]) == (code, ["error", "hint"]), err
    assert cause in lines[0]
    assert hint in lines[1]


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]
