"""What a layer teaches during its fight."""

from echospire_sim import Game, load_content
from kits.runs import Run, with_tester

PROMPTS = [{"turn": 1, "lesson": "Draw."}, {"turn": 3, "lesson": "Block."}, {"turn": 1, "lesson": "Play."}]


def lessons():
    layers = [{"encounter": "echo_wraiths", "prompts": PROMPTS}, {"encounter": "echo_wraiths"}]
    maps = {"school": {"name": "School", "transit": False, "layers": layers}}
    return Run(with_tester({"maps": maps, "quests": {"rift_run": {"realms": [{"map": "school"}]}}}))


def test_a_prompt_shows_for_its_turn_alone_and_survives_a_save():
    run, shown = lessons().travel(), []
    for _ in range(3):
        shown.append(Game.load(run.game.save()).view()["prompts"])
        run.act("end_turn")
    assert shown == [["Draw.", "Play."], [], ["Block."]]


def test_a_prompt_shows_in_its_own_fight_alone():
    run = lessons()
    assert run.view["prompts"] == []
    assert run.travel().win().view["prompts"] == []
    assert (run.leave().travel().view["turn"], run.view["prompts"]) == (1, [])


def test_every_fight_of_every_shipped_tutorial_has_a_prompt_on_its_first_turn():
    pack = load_content().pack
    maps = [pack.maps[quest.realms[0].map] for quest in pack.quests.values() if quest.mode == "tutorial"]
    fights = [layer for realm_map in maps for layer in realm_map.layers if layer.encounter]
    assert [layer.prompts[0].turn for layer in fights] == [1] * 20
