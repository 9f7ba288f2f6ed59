"""What `serve` compiles in the background."""

import os
import pickle
import signal
import subprocess
import sys
import time

import pytest
from support import COMMAND

from gridwright.web import rehearsals


def test_a_rehearsal_that_is_done_is_not_handed_out_again(monkeypatch, tmp_path):
    monkeypatch.setattr(rehearsals, "available_cores", lambda: 2)  # or this process would lose its priority
    *jobs, lessons = pickle.loads(pickle.dumps(rehearsals.pending(tmp_path)))  # the lessons have their own tests
    for job in jobs:
        job()
    assert [job.args for job in rehearsals.pending(tmp_path)] == [lessons.args]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_child_compiles_before_any_request_and_ends_with_the_server(tmp_path):
    settings = os.environ | {"GRIDWRIGHT_CACHE": str(tmp_path), "GRIDWRIGHT_COMPILE_ALONE": ""}
    command = [*COMMAND, "serve", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=settings, start_new_session=True, **pipes) as server:
        try:
            end = time.monotonic() + 120
            while not any(tmp_path.rglob("*.nbc")) and time.monotonic() < end:
                time.sleep(0.1)
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate(timeout=20)[1]
    assert any(tmp_path.rglob("*.nbc"))
    with pytest.raises(ProcessLookupError):
        os.killpg(server.pid, 0)  # nothing is left of its group
