"""Runs the installed console programs."""

import shutil
import subprocess
import sysconfig
from importlib.metadata import distribution


def installed(name):
    path = shutil.which(name, path=sysconfig.get_path("scripts"))
    assert path, f"{name} is not installed beside this Python"
    return path


def run(name, *arguments, typed="", **options):
    """Return the status, standard output and standard error."""
    done = subprocess.run(
        [installed(name), *map(str, arguments)],
        input=typed.encode() if isinstance(typed, str) else typed,
        capture_output=True,
        timeout=300,
        **options,
    )
    return done.returncode, *(
        out.decode().replace("\r\n", "\n") for out in (done.stdout, done.stderr)
    )


def start(name, *arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([installed(name), *map(str, arguments)], **pipes)


def main_of(name):
    """Return what a console script calls, to run it in this process."""
    return distribution("cluegrid").entry_points[name].load()
