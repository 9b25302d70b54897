"""`koikoi` in a process that is forked with its modules loaded, which saves most of its start."""

import multiprocessing
import os
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
# pytest is there because each child imports the script that was run.
_LOADED = [
    "pytest",
    "koikoi_net.cli.main",
    "koikoi_net.cli.hints.explain",
    *(f"koikoi_net.cli.commands.{name}" for name in ("host", "join", "play", "practice", "resume")),
]


class Forked:
    """As much of `Popen` as the tests use, with a pipe for each standard stream."""

    def __init__(self, arguments, env):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_LOADED)
        keys, output, errors = os.pipe(), os.pipe(), os.pipe()
        theirs = [Connection(end) for end in (keys[0], output[1], errors[1])]
        self._process = context.Process(target=_main, args=(arguments, env, theirs))
        self._process.start()
        for end in theirs:
            end.close()
        self.pid, self.kill = self._process.pid, self._process.kill
        self.terminate = self._process.terminate
        self.stdin = os.fdopen(keys[1], "w", encoding="utf-8")
        self.stdout = os.fdopen(output[0], encoding="utf-8")
        self.stderr = os.fdopen(errors[0], encoding="utf-8")

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired("koikoi", timeout)
        return self.returncode

    def communicate(self):
        self.stdin.close()
        written = self.stdout.read(), self.stderr.read()
        self.wait()
        return written

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def __enter__(self):
        return self

    def __exit__(self, *raised):
        for stream in (self.stdout, self.stderr, self.stdin):
            with suppress(BrokenPipeError):
                stream.close()
        self.wait()


def _main(arguments, env, ends):
    from koikoi_net.cli.main import main

    os.environ.clear()
    os.environ.update(env)
    for number, (name, end) in enumerate(zip(("stdin", "stdout", "stderr"), ends, strict=True)):
        getattr(sys, name).close()
        os.dup2(end.fileno(), number)
        end.close()
        setattr(sys, name, os.fdopen(number, "w" if number else "r", encoding="utf-8"))
    sys.argv = ["koikoi", *arguments]
    main()
