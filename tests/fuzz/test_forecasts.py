"""On generated content, previews and intents come true, and neither shows anything hidden."""

import random
from collections import Counter
from functools import partial
from itertools import islice, takewhile

import pytest

from echospire_sim import Game, load_content
from echospire_sim.core.actions import action_index, action_kind, action_target
from echospire_sim.core.effects.forecast_notes import intent_of
from echospire_sim.core.forecast import dry_run
from echospire_sim.core.forecast import quick as forecasts
from echospire_sim.core.jit import bits
from echospire_sim.core.limits import ENEMY_SLOTS
from echospire_sim.core.vocabulary import Act, Decision, Zone
from echospire_sim.game.scenarios.loading import load_scenario
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.sources import Source
from echospire_sim.studies.run import play_run
from kits.examples import examples
from kits.random_content import Designer, accepted
from kits.runs import random_play

FIGHT_VERBS = ["damage"] * 6 + ["block", "status"] * 3
FIGHT_VERBS += ["lose_hp", "draw", "energy", "deploy", "summon", "lose_block", "remove_status", "set_hp", "activate"]
LISTS = {Act.PLAY: "hand", Act.USE: "consumables"}
CARD_EVENTS = ("draw", "shuffle", "card_moved", "mutate", "replay")


class FightDesigner(Designer):
    """Small numbers and the verbs that change hits, so that plays interact and fights go on."""

    def __init__(self, seed):
        super().__init__(seed)
        self.extremes, self.verbs = 0.01, [*self.verbs[:6], *FIGHT_VERBS]

    def _enemy(self):
        # Its own triggers' events could not be told from its moves'. A status gives it triggers under another name.
        return self.fields("Enemy", triggers=None, hp=self.choice([4, 20, 200]), hp_scaling=None)

    def body(self):
        return {"statuses": {f"statuses_{self.randrange(3)}": self.randint(0, 2)}, "block": self.choice([0, 0, 3])}

    def fight(self, content):
        hero = self.scenario()["hero"] | self.body() | {"hp": self.choice([9, 500]), "max_hp": 500}
        foes = [{"id": f"enemies_{self.randrange(4)}"} | self.body() for _ in range(self.randint(1, 3))]
        scenario = accepted({"hero": hero, "enemies": foes}, partial(load_scenario, content=content))
        return Game(content, scenario.setup, self.getrandbits(64))


def generated(seed):
    """Games at which the hero is to play."""
    designer = FightDesigner(seed)
    pack = designer.pack()
    pack["rules"] |= {"plays_per_turn": 20, "turns_per_fight": 12, "effects_per_action": 200, "max_enemies": 5}
    content = accepted(pack, lambda pack: Content(Source.of(pack, "pack")))
    for _ in range(6):
        game = designer.fight(content)
        for _ in islice(random_play(game, seed), 15):
            if game.record.decision == Decision.PLAY:
                yield game


def luck(game):
    fight = game.record.fight
    return bytes(fight.rolls), bytes(fight.shuffles), fight.board.mutations


def played_out(game, action):
    """A copy that has taken the action and the first way of each choice, and its events."""
    twin, events = game.copy(), []
    while action:
        twin.step(action)
        events += twin.last_events
        action = Decision(twin.record.decision).word.startswith("pick") and twin.actions()[0]
    return twin, events


def is_in_the_fight(event):
    return event["kind"] != "fight_end" and event.get("when") != "combat_won"


def harm(events):
    return [event.get("damage", event.get("amount")) for event in events if event["kind"] in ("hit", "hp_lost")]


def gained_block(events, body):
    return sum(max(0, event["amount"]) for event in events if event["kind"] == "block" and event["body"] == body)


def check_previews(game, shown, checked):
    for action in game.actions()[:-1]:
        kind, index = action_kind(action.code), action_index(action.code)
        rows = shown["abilities"][action.kind] if kind == Act.ABILITY else shown[LISTS[kind]][index]
        twin, events = played_out(game, action)
        if luck(twin) != luck(game) or twin.outcome in ("loop", "overflow"):
            continue
        events = list(takewhile(is_in_the_fight, events))
        for row in rows:
            body = f"enemy:{row['target']}"
            own = [event for event in events if event["body"] == body]
            own = list(takewhile(lambda event: event["kind"] != "spawn", own))
            # The log gives the HP that a loss took, where a preview gives its size.
            is_cut_short = any(e["kind"] == "death" for e in own) and any(e["kind"] == "hp_lost" for e in own)
            if action.target in (None, row["target"]) and not is_cut_short:
                did = sum(harm(own)), len(harm(own)), gained_block(events, "hero")
                assert (row["damage"], row["hits"], row["block"]) == did, action
                checked["previews"] += any(did)


def check_intents(game, enemies, twin, events, checked):
    """`twin` has ended the turn, with these events."""
    events = list(takewhile(lambda event: event["kind"] != "turn" and is_in_the_fight(event), events))
    if twin.over or luck(twin)[0] != luck(game)[0] or any(event["kind"] in CARD_EVENTS for event in events):
        return
    if any(event["kind"] == "death" and not event["body"].startswith("enemy") for event in events):
        return
    moves = {}
    for event in events:
        if event["kind"] == "move":
            mover = moves[event["body"]] = [event]
        elif moves and event.get("cause") == mover[0]["unit"]:
            mover.append(event)
    for number, enemy in enumerate(enemies):
        if intent := enemy["intent"]:
            own = moves.get(f"enemy:{number}", [])
            victims = {event["body"] for event in own if harm([event]) and not event["body"].startswith("enemy")}
            if intent["target"] != "all" or len(victims) == 1:
                hits = harm([event for event in own if event["body"] in victims])
                did = sum(hits), len(hits), gained_block(own, f"enemy:{number}")
                assert (intent["damage"], intent["hits"], intent["block"]) == did, intent
                checked["intents"] += any(did)


def check_secrets(game, seed):
    before = bytes(game.state_bytes())
    assert game.redealt(seed).view() == game.view()
    assert bytes(game.state_bytes()) == before


def figures(forecast, *left_out):
    return {name: getattr(forecast, name) for name in type(forecast).__annotations__ if name not in left_out}


def check_table(game, end_of_turn):
    """Uncompiled, so that the dry run can be made to hear every trigger."""
    record, rules = game.record, game.content.rules
    enemies = list(bits(record.fight.board.alive & ENEMY_SLOTS))

    def both(quick, slow):
        answer = quick()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(dry_run, "_ignore_late_triggers", lambda *_: None)
            truth = slow()
        assert answer == truth or dry_run.spare_of(record).ledger.combat.cap > 1

    def intents(forecast):
        forecast(record, rules)
        return [figures(intent_of(record, slot), "block") for slot in enemies]

    by_dry_run = partial(dry_run.dry_run_moves, counts_on_kills=False)
    # The table counts on no kill, and so need not know what one would change.
    if not any(event["kind"] == "death" for event in end_of_turn):
        both(partial(intents, forecasts.forecast_intents), partial(intents, by_dry_run))
    for code in (action.code for action in game.actions()[:-1]):
        kind, index, aim = action_kind(code), action_index(code), (action_target(code), enemies[code % len(enemies)])
        if kind == Act.PLAY:
            asked = record, rules, record.fight.piles[Zone.HAND].cards[index], *aim
            quick, slow = forecasts.forecast_card, dry_run.dry_run_card
        else:
            asked, quick, slow = (record, rules, kind, index, *aim), forecasts.forecast_use, dry_run.dry_run_use
        both(lambda: figures(quick(*asked)), lambda: figures(slow(*asked, False)))  # noqa: B023


def check_truth(checked, seed):
    for game in generated(seed):
        view, ending = game.view(), played_out(game, game.actions()[-1])
        check_previews(game, view["previews"], checked)
        check_intents(game, view["enemies"], *ending, checked)
        check_secrets(game, seed)
        check_table(game, ending[1])


def test_forecasts_on_generated_content_come_true_show_nothing_hidden_and_agree_with_a_dry_run(fuzz):
    checked = Counter()
    fuzz(partial(check_truth, checked), quick=25)
    assert min(checked["previews"], checked["intents"]) > examples(200)


def shipped_run(seed):
    game = Game.new(*random.Random(seed).choice(load_content().pairs()), seed)
    for number, code in enumerate(play_run(game.content, game.spec, seed=seed).codes):
        if number % 3 == 0 and game.record.decision == Decision.PLAY:
            check_table(game, played_out(game, game.actions()[-1])[1])
        game.step(code)


def test_the_table_of_fixed_amounts_agrees_with_a_dry_run_on_the_shipped_game(fuzz):
    fuzz(shipped_run, quick=8)
