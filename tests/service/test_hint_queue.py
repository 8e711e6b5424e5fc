"""Hints are slow, so they take turns."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

from echospire_sim.service.play import runs
from echospire_sim.service.play.hint_queue import MOST_UNANSWERED
from kits.interfaces.service import in_process
from kits.small_game import small_game


def test_one_account_cannot_fill_the_queue_and_play_goes_on_meanwhile(tmp_path, monkeypatch):
    released, advise = threading.Event(), runs.advise
    monkeypatch.setattr(runs, "advise", lambda game: released.wait(30) and advise(game))
    with in_process({"data": tmp_path, "plays_jobs": False}, small_game()) as api, ThreadPoolExecutor(8) as pool:
        player = api.sign_up()
        hint = f"runs/{player.post('runs', {'class': 'knight'})['id']}/hint"
        answers = as_completed([pool.submit(player.raw, "POST", hint) for _ in range(MOST_UNANSWERED + 1)])
        refusal, other = next(answers).result(), player.post("runs", {"class": "knight"})
        assert player.act(other, other["actions"][0])["step"] == 1
        released.set()
        assert (refusal.status_code, refusal.headers.get("Retry-After")) == (429, "1")
        assert [answer.result().status_code for answer in answers] == [200] * MOST_UNANSWERED
        assert player.post(hint)["step"] == 0
