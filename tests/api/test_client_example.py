import re
from functools import partial, partialmethod

import httpx2

from echospire_sim.api.client.designer import DesignerApi
from kits.docs import blocks
from kits.interfaces.client import Wire
from kits.interfaces.service import in_process


def test_the_typed_clients_examples_work_as_written(tmp_path, monkeypatch, capsys):
    (_, playing), (_, publishing) = blocks("docs/api.md", "python")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(DesignerApi, "wait", partialmethod(DesignerApi.wait, seconds_apart=0.1))
    with in_process({"data": tmp_path, "job_workers": 1}) as api:
        token = (tmp_path / "setup-token").read_text()
        api.post("auth/setup", {"name": "root", "password": "battery staple", "token": token})
        monkeypatch.setattr(httpx2, "AsyncClient", partial(httpx2.AsyncClient, transport=Wire(api)))
        exec(playing, {})
        smaller = {"factions": ["valerii"], "policies": ["heuristic"], "runs": 10, "adapt": False}
        monkeypatch.setattr(DesignerApi, "queue", partialmethod(DesignerApi.queue, **smaller))
        exec(publishing, {})
        assert api.get("gamedata/snapshot")["content"]["cards"]["rift_strike"]["values"]["damage"] == 8
    assert "Rift Strike" in (tmp_path / "patch_notes.html").read_text("utf-8")
    assert re.fullmatch(r"1 \w+\nSPIRE-\w+ SPIRE-\w+\n", capsys.readouterr().out)
