import pytest

import echospire_sim as es

pytestmark = pytest.mark.parametrize("store", ["sqlite"], indirect=True)

GOLEM = {
    "name": "Golem",
    "hp": 200,
    "moves": [
        {"name": "Rage", "if": "self.hp * 2 <= self.max_hp", "effects": [{"do": "damage", "amount": 1000}]},
        {"name": "Swing", "effects": [{"do": "damage", "amount": "100 * turn"}, {"do": "block", "amount": 7}]},
    ],
}
SCALING = {
    "quests.rift_run.realms.1.hp_percent": 300,
    "quests.rift_run.realms.1.damage_percent": 200,
    "difficulties.hard.hp_percent": 150,
    "difficulties.hard.damage_percent": 110,
}


def test_an_unsaved_enemy_is_scaled_and_played_by_the_engine_and_the_draft_stays_as_it_is(admin):
    revision = admin.edit(SCALING)["revision"]
    path, asked = "admin/draft/enemies/golem/preview", {"data": GOLEM, "difficulty": "hard"}
    sample = admin.post(path, asked)["enemy"]
    (second,) = [point for point in sample["curve"] if (point["difficulty"], point["realm"]) == ("hard", 2)]
    assert second["hp"] == 900
    turns = [(turn["move"], turn["damage"], turn["block"], turn["hp_lost"]) for turn in sample["timelines"][1]]
    assert turns == [("Swing", 220 * turn, 7, 220 * turn) for turn in range(1, 13)]
    assert admin.post(path, asked | {"hp_left_percent": 50})["enemy"]["timelines"][1][0]["move"] == "Rage"
    growing = GOLEM | {"hp_scaling": "self.hp + realm", "moves": [{"effects": [{"do": "block", "amount": "realm"}]}]}
    sample = admin.post(path, asked | {"data": growing})["enemy"]
    assert (902 in [point["hp"] for point in sample["curve"]], sample["timelines"][1][0]["block"]) == (True, 2)
    assert admin.revision == revision
    admin.get(path, expect=404)


def test_a_sample_map_is_the_one_that_a_run_on_that_seed_meets(admin, pack):
    first = es.Game.new("anchor", "valerii", seed=7, content=pack).view()["map"]["layers"][0]
    layers = admin.get("admin/draft/maps/rift/preview", seed=7)["map"]
    assert [node["name"] for node in layers[0]] == [pack.names[node["encounter"]] for node in first]
    assert [node["kind"] for node in layers[-1]] == ["boss"]
    unused = {"name": "New", "layers": [{"width": 3, "nodes": {"shop": 1}}, {"nodes": {"boss": 1}}]}
    assert [*map(len, admin.post("admin/draft/maps/new/preview", {"data": unused})["map"])] == [3, 1]


def test_each_part_of_an_event_is_told_without_the_options_that_follow(admin):
    leave = {"id": "leave", "name": "Leave"}
    dig = {"id": "dig", "name": "Dig", "effects": [{"do": "gold", "amount": 5}], "options": [leave]}
    event = {"name": "Pit", "effects": [{"do": "gold", "amount": 2}], "options": [dig, leave]}
    found = admin.post("admin/draft/events/pit/preview", {"data": event})["before_choice"]
    assert found == {"": "Gain 2 gold.", "dig": "Gain 5 gold.", "dig.leave": "", "leave": ""}


def test_a_fault_comes_with_the_path_of_its_field(admin):
    data = GOLEM | {"moves": [{"effects": [{"do": "damage", "amount": "trun"}]}]}
    (fault,) = admin.post("admin/draft/enemies/golem/preview", {"data": data}, expect=422)["fields"]
    assert fault["path"] == ["enemies", "golem", "moves", 0, "effects", 0, "amount"]
    assert "Did you mean 'turn'?" in fault["message"]
