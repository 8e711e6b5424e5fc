"""`Game.load` refuses, by the name of the field, whatever the core could not safely play, and nothing else."""

import json
import re
from functools import cache

import pytest

import echospire_sim as es
from echospire_sim.core.limits import FIRST_CONSTRUCT, FIRST_ENEMY, FIRST_GRAVE, MAX_COMBAT_ROWS, MAX_OFFER_ROWS
from echospire_sim.core.vocabulary import Decision, ItemKind, Keyword, NodeKind, Outcome, Stage, Zone
from echospire_sim.game.saves.checks.ranges import ranges
from echospire_sim.game.saves.named_state import fields, named_state
from echospire_sim.studies.run import play_run
from kits.fights import card, do, enemy, frozen_pack, on
from kits.runs import Run, course
from kits.saves import ask_everything, check, signed

OPTIONS = [{"id": word, "name": word, "effects": [do("heal", 1, to="self")]} for word in ("a", "b")]
CARDS = {
    "build": card(do("deploy", construct="post")),
    "sift": card(do("discard", 1)),
    "hone": card(do("upgrade")),
    "slay": card(do("destroy", to="all_enemies")),
}
HOSTS = {
    "cards": CARDS,
    "classes": {"tester": {"hand_size": 6}},
    "constructs": {"post": {"name": "Post", "hp": 5, "triggers": [on("turn_end", do("block", 1))]}},
    "enemies": {"dummy": enemy(triggers=[on("died", do("choose", options=OPTIONS))])},
}


def test_every_field_of_the_state_has_a_check():
    game = es.Game.new("anchor", "valerii", 1, content=frozen_pack())
    checked = ranges(game.content, game.record.setup).keys()
    assert sorted(fields().keys() - checked) == [], "Give these a range in game/saves/checks/ranges.py."
    assert sorted(checked - fields().keys()) == [], "These are no longer fields."


@cache
def moments():
    deck = dict.fromkeys(CARDS, 1) | {"rift_strike": 2}
    content = course("skirmish", "shop", "sanctuary", "boss", deck=deck, content=HOSTS)
    found = {"route": Run(content).game, "play": Run(content).travel().play("build").game}
    for name, played in (("sift", "sift"), ("hone", "hone"), ("dying", "slay")):
        found[name] = Run(content).travel().play("build", played).game
    plain = course("shop", "sanctuary", "anomaly", "boss", event=[do("choose", options=OPTIONS)])
    found["shop"] = Run(plain).travel().game
    found["sanctuary"] = Run(plain).pass_through().travel().game
    found["event"] = Run(plain).pass_through().pass_through().travel().game
    for riddle in ("set", "sequence"):
        minigame = next(key for key, entry in frozen_pack().pack.minigames.items() if entry.riddle == riddle)
        found[riddle] = Run(course("anchor", "boss", minigame=minigame)).travel().game
    found["over"] = Run(plain).finish().game
    return found


def hand(game):
    return game.record.fight.piles[Zone.HAND].cards


def row_of(kind, member):
    return lambda game: game.content.rows[kind][member]


# The moment, the place that is edited, its new value, and the field that is blamed if that is another.
EDITS = [
    ("play", "decision", Decision.NONE),
    ("play", "stage", Stage.MAP),
    ("play", "logging", False),
    ("play", "is_forecast", True),
    ("play", "ledger.run.outcome", Outcome.WIN),
    ("over", "ledger.run.outcome", Outcome.PLAYING),
    ("route", "fight.board.active", True),
    ("play", "setup.quest", 3000),
    ("play", "setup.deck_size", 999),
    ("play", "run.progress.pair", 999),
    ("play", "run.progress.abilities[1]", 0),
    ("play", "run.progress.hero_class.innate", 3000),
    ("play", "run.progress.realm", 1),
    ("play", "run.progress.layer", 3),
    ("play", "run.progress.layer", -1),
    ("play", "run.progress.lane", 1),
    ("play", "run.progress.depth", 2),
    ("play", "run.progress.layers_dealt", 5),
    ("play", "run.progress.deck_size", 129),
    ("play", "run.progress.consumable_count", 9),
    ("play", "run.progress.place_symbol", 60_000),
    ("play", "run.progress.objectives_met", 1),
    ("route", "run.progress.in_transit", True),
    ("route", "run.progress.layers_dealt", 0),
    ("route", "run.layers.width[0]", 0),
    ("route", "run.layers.nodes.kind[0][0]", NodeKind.ANOMALY),
    ("route", "run.layers.nodes.content[0][0]", -1),
    ("route", "run.layers.nodes.links[0][0]", 1),
    ("sanctuary", "run.layers.nodes.links[0][0]", 0),
    ("route", "run.layers.nodes.known[0][0]", False, "run.layers.nodes.known"),
    ("shop", "run.wares.kind[0]", ItemKind.OPTION),
    ("shop", "run.wares.item[0]", 1),
    ("shop", "run.wares.row[0]", MAX_OFFER_ROWS),
    ("shop", "run.progress.splice_row", MAX_OFFER_ROWS - 2),
    ("sanctuary", "run.wares.kind[0]", ItemKind.CARD),
    ("sanctuary", "run.wares.price[0]", 0),
    ("play", "ledger.combat_count", MAX_COMBAT_ROWS),
    ("play", "ledger.combat.tier", NodeKind.SHOP),
    ("play", "ledger.card_count", 0),
    ("play", "ledger.offer_start", 9),
    ("play", "run.deck.definition[0]", lambda game: row_of("cards", "slay")(game) + 1),
    ("play", "run.deck.definition[127]", 60_000),
    ("play", "run.deck.tally[0]", 200),
    ("play", "fight.cards.keywords[0]", Keyword.CONDITIONAL | Keyword.ANOMALY),
    ("play", "fight.piles.count[1]", 17),
    ("play", "fight.piles.count[2]", 1, "fight.piles.cards"),
    ("play", "fight.piles.cards[1][0]", lambda game: hand(game)[1], "fight.piles.cards"),
    ("sift", "fight.board.limbo", -1, "fight.piles.cards"),
    ("sift", "fight.board.played", 200),
    ("play", "fight.board.known_top", 1),
    ("play", "fight.board.playable", 1 << 5),
    ("play", "fight.board.alive", 1 | 1 << FIRST_ENEMY + 1),
    ("play", "fight.board.waiting", 1 << FIRST_ENEMY),
    ("play", "fight.board.vip_lost", True),
    ("play", "fight.board.encounter", -1),
    ("play", "fight.board.this_turn.of[0]", -(10**9)),
    ("play", f"fight.bodies.card[{FIRST_CONSTRUCT}]", lambda game: hand(game)[0]),
    ("play", f"fight.bodies.unit[{FIRST_CONSTRUCT}]", row_of("enemies", "dummy")),
    ("play", f"fight.bodies.unit[{FIRST_ENEMY}]", row_of("constructs", "post")),
    ("play", f"fight.bodies.hp[{FIRST_ENEMY}]", 0),
    ("play", f"fight.bodies.target[{FIRST_ENEMY}]", 200),
    ("play", "fight.bodies.move[0]", 0),
    ("route", "fight.bodies.max_hp[0]", 0),
    ("play", "fight.bodies.taken_scale.bottom[0]", 0),
    ("play", "fight.bodies.attack_scale.top[0]", -1),
    ("play", "fight.aura_count", 129),
    ("play", "fight.auras.owner[1]", 0),
    ("play", "fight.auras.owner[1]", FIRST_ENEMY + 1),
    ("play", "fight.auras.owner[0]", FIRST_ENEMY, "fight.auras.definition[0]"),
    ("play", "fight.auras.hooks[0]", 1),
    ("play", "fight.auras.stacks[0]", 0),
    ("play", "fight.listening", 0),
    ("play", "work.depth", 1),
    ("play", "work.queued", 1),
    ("sift", "work.depth", 0),
    ("sift", "work.budget", -(2**31)),
    ("sift", "work.frames.end[0]", 0, "work.frames.row[0]"),
    ("sift", "work.frames.end[0]", 131_000),
    ("sift", "work.frames.source[0]", FIRST_ENEMY + 1),
    ("sift", "work.frames.grave[0]", FIRST_GRAVE - 1),
    ("sift", "work.frames.card[0]", 200),
    ("sift", "work.frames.settles_death[0]", True),
    ("sift", "work.pick.row", 0),
    ("sift", "work.pick.count", 0),
    ("sift", "work.pick.left", 0),
    ("sift", "work.pick.candidates[0]", lambda game: game.record.fight.board.limbo, "work.pick.candidates"),
    ("sift", "work.pick.candidates[0]", lambda game: game.record.work.pick.candidates[1], "work.pick.candidates"),
    ("hone", "work.pick.candidates[0]", lambda game: min(hand(game)[:4]), "work.pick.candidates"),
    ("sift", "decision", Decision.PICK_OPTION, "work.pick.row"),
    ("event", "decision", Decision.PICK_CARD, "work.pick.row"),
    ("event", "work.pick.candidates[1]", 2, "work.pick.candidates"),
    ("event", "work.pick.first_offer_row", MAX_OFFER_ROWS - 1),
    ("dying", "work.served", 2),
    ("dying", "work.queue.source[1]", FIRST_CONSTRUCT, "fight.board.dying"),
    ("set", "run.progress.puzzle.right", 0),
    ("set", "run.progress.puzzle.turn", 200),
    ("set", "run.progress.puzzle.locked", lambda game: game.record.run.progress.puzzle.right),
    ("set", "run.progress.puzzle.confirmed", lambda game: game.record.run.progress.puzzle.right),
    ("sequence", "run.progress.puzzle.answer[0]", 7, "run.progress.puzzle.answer"),
    ("sequence", "run.progress.puzzle.position", 8),
    ("sequence", "run.progress.puzzle.confirmed", 1),
    ("sequence", "run.progress.puzzle.ruled_out", lambda game: 1 << game.record.run.progress.puzzle.answer[0]),
]


@cache
def save_at(moment):
    return json.loads(moments()[moment].save())


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: f"{edit[0]}-{edit[1]}")
def test_an_unsound_state_is_refused_by_the_name_of_its_field(edit):
    moment, place, value, blamed, *_ = *edit, edit[1]
    game = moments()[moment].copy()
    name, *indices = re.split(r"\]?\[", place.rstrip("]"))
    fields()[name].within(game.record)[(*map(int, indices),)] = value(game) if callable(value) else value
    with pytest.raises(es.InputError, match=re.escape(f"save: state.{blamed}: ")):
        es.Game.load(signed(save_at(moment) | {"state": named_state(game.record)}))


def test_those_moments_are_sound_until_they_are_edited():
    for game in moments().values():
        loaded = es.Game.load(game.save())
        assert loaded.state_bytes() == game.state_bytes()
        ask_everything(loaded)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("run.progress.gold", "7"),
        ("run.progress.gold", 7.5),
        ("run.progress.gold", None),
        ("run.progress.gold", True),
        ("run.progress.gold", [7]),
        ("run.progress.gold", 2**31),
        ("run.seed", -1),
        ("fight.board.active", 2),
        ("fight.piles.count", 1),
        ("fight.piles.count", [0] * 7),
        ("fight.piles.count", [[0]]),
        ("fight.piles.cards", [1, 2]),
        ("fight.piles.cards", [[1], [2, 3]]),
    ],
    ids=str,
)
def test_a_field_of_the_wrong_type_or_size_is_refused(name, value):
    save = save_at("play")
    with pytest.raises(es.InputError, match=re.escape(f"save: state.{name}: ")):
        es.Game.load(signed(save | {"state": save["state"] | {name: value}}))


def test_each_part_of_a_save_must_be_there_and_of_its_type():
    save = save_at("play")
    for part in save.keys() - {"checksum", "format"}:
        for spoilt in ({key: save[key] for key in save if key != part}, save | {part: None}, save | {part: 1.5}):
            with pytest.raises(es.InputError, match=f"save: {part}: "):
                es.Game.load(signed(spoilt))


def test_a_snapshot_is_never_taken_for_the_path_of_a_file(tmp_path):
    save = save_at("play")
    (tmp_path / "pack.json").write_text(json.dumps(save["snapshot"]))
    with pytest.raises(es.InputError, match="save: snapshot: "):
        es.Game.load(signed(save | {"snapshot": str(tmp_path / "pack.json")}))


def test_a_fault_in_the_snapshot_is_named():
    save = save_at("play")
    rules = save["snapshot"]["rules"] | {"hand_limit": 99}
    with pytest.raises(es.InputError, match=r"save: snapshot: .*hand_limit"):
        es.Game.load(signed(save | {"snapshot": save["snapshot"] | {"rules": rules}}))


DRAW = {"kind": "draw", "turn": 1, "body": "hero", "card": "rift_strike", "upgraded": False}
HIT = {"kind": "hit", "turn": 1, "body": "hero", "cause": None, "damage": 1, "blocked": 0, "base": 1, "factors": []}


@pytest.mark.parametrize(
    ("events", "place"),
    [
        ([DRAW, HIT, 7], "events[2]"),
        ([DRAW | {"kind": ["draw"]}], "events[0]"),
        ([DRAW | {"kind": "factor"}], "events[0]"),
        ([{"kind": "draw"}], "events[0]"),
        ([DRAW | {"right": 5}], "events[0]"),
        ([DRAW | {"card": "\x1b[2J"}], "events[0].card"),
        ([DRAW | {"card": None, "upgraded": True}], "events[0].card"),
        ([DRAW | {"unit": None}], "events[0].unit"),
        ([HIT | {"blocked": "hero"}], "events[0].blocked"),
        ([HIT | {"factors": [{"factor": "drag", "top": 10**400, "bottom": 1}]}], "events[0].factors[0].top"),
        ([DRAW] * 5000, "events"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_event_that_no_transcript_could_show_is_refused(events, place):
    with pytest.raises(es.InputError, match=re.escape(f"save: {place}: ")):
        es.Game.load(signed(save_at("play") | {"events": events}))


@pytest.mark.parametrize("pack", [es.load_content, frozen_pack])
def test_no_decision_of_a_whole_run_is_refused(pack):
    content = pack()
    for number, pair in enumerate(content.pairs()[::15]):
        game = es.Game.new(*pair, number, content=content)
        for code in play_run(content, game.spec, "heuristic", number).codes:
            check(game)
            game.step(code)
        assert es.Game.load(game.save()).state_bytes() == game.state_bytes()


@pytest.mark.parametrize(
    ("outcome", "effects"),
    [
        ("win", [do("destroy", to="all_enemies")]),
        ("death", [do("discard", 1, cards="random"), do("lose_hp", 999, to="self"), do("draw", 1)]),
        ("stall", []),
        ("loop", [do("block", 1, times=5000)]),
        ("overflow", [do("gold", 10**6, times=600)]),
        ("overflow", [do("max_hp", "hero.max_hp * 1000000", times=2)]),
        ("overflow", [do("create", 200, card="rift_strike", into="deck")]),
        ("overflow", [do("create", 300, card="rift_strike", into="discard")]),
    ],
)
def test_a_finished_run_loads_however_it_ended(outcome, effects):
    run = Run(course("boss", deck={"last": 3}, content={"cards": {"last": card(*effects)}}))
    while not run.game.over:
        run.game.step(next(action for action in run.game.actions() if action.kind != "innate"))
    loaded = es.Game.load(run.game.save())
    assert (loaded.outcome, loaded.view(), loaded.transcript()) == (outcome, run.view, run.game.transcript())
