import subprocess
import sys

import pytest

from tests.formats import mangling


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_a_mangled_file_is_read_or_refused_in_one_line_within_a_cap_on_memory_and_time():
    run = subprocess.run(
        [sys.executable, mangling.__file__, "1500", "1"], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    counts = dict(line.split("\t") for line in run.stdout.splitlines())
    assert list(counts) == ["read", "refused"]
    assert min(map(int, counts.values())) > 100
