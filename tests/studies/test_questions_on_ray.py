"""Each question has the same answer on Ray as on threads."""

import pytest

from echospire_sim.authoring.new_pack import BLANK_PACK
from kits.interfaces.cli import echospire, in_new_process
from kits.servers.processes import only_in_ci
from kits.small_game import played

GAME = "--content", BLANK_PACK, "--set", "enemies.ogre.hp=62"
QUESTIONS = {
    "value": (*GAME, "--every", "service", "--hp", 9, "--runs", 50),
    "builds": (*GAME, "--runs", 600),
    "synergies": (*GAME, "--runs", 50),
    "seeds": (*GAME, "--count", 1, "--runs", 40),
    "review": ("saves/run.json", "--runs", 1000),
    "collect": ("saves", "--out", "people"),
}


@only_in_ci
@pytest.mark.parametrize("command", QUESTIONS)
def test_ray_gives_the_answer_of_threads(command, tmp_path, monkeypatch):
    words, answers = (command, *QUESTIONS[command], "--no-adapt", "--json"), []
    for run, more in ((echospire, ()), (in_new_process, ("--backend", "ray", "--workers", 1))):
        (saves := tmp_path / run.__name__ / "saves").mkdir(parents=True)
        (saves / "run.json").write_text(played(1).save())
        monkeypatch.chdir(saves.parent)
        answers.append(run(*words, *more).json)
    assert answers[0] == answers[1]
