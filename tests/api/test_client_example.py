import re
from functools import partial

import httpx2

from kits.docs import blocks
from kits.interfaces.client import Wire
from kits.interfaces.service import in_process


def test_the_typed_clients_example_works_as_written(tmp_path, monkeypatch, capsys):
    ((_, program),) = blocks("docs/api.md", "python")
    with in_process({"data": tmp_path, "job_workers": 1}) as api:
        token = (tmp_path / "setup-token").read_text()
        api.post("auth/setup", {"name": "root", "password": "battery staple", "token": token})
        monkeypatch.setattr(httpx2, "AsyncClient", partial(httpx2.AsyncClient, transport=Wire(api)))
        exec(program, {})
    assert re.fullmatch(r"1 \w+\nSPIRE-\w+ SPIRE-\w+\n", capsys.readouterr().out)
