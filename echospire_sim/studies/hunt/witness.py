"""Looks closely at one finding: how surely it works, what else it needs, and a script that shows it."""

import threading
from typing import Any, NamedTuple

from echospire_sim.core.limits import NONE
from echospire_sim.core.runtime.records import first
from echospire_sim.core.vocabulary import Cap, Keyword, Splice
from echospire_sim.errors import JobError
from echospire_sim.game.actions import Action, describe, own_id
from echospire_sim.game.game import Game
from echospire_sim.game.scenarios.loading import load_scenario
from echospire_sim.game.scenarios.schema import ScriptStep
from echospire_sim.game.scenarios.script import matching_actions
from echospire_sim.game.seeds import DEFAULT_SEED
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.studies.hunt.grounds import Piece
from echospire_sim.studies.hunt.hunter import Hunter
from echospire_sim.studies.hunt.quarries import KILL
from echospire_sim.studies.hunt.searching import Search
from echospire_sim.studies.hunt.trials import shows

CHECKING_FIGHTS = 400
# Some finding may need a roll that the seed of `fight` never gives. Others are tried after this many fights.
_FIGHTS_ON_USUAL_SEED = 1000
_MOST_STAGE_FIGHTS = 20_000


class Witness(NamedTuple):
    # Of `CHECKING_FIGHTS` fresh ones.
    shown: int
    # "class" and "faction", if it fails for a hero with none.
    relies_on: list[str]
    needs_thin_deck: bool
    # For a kill: the bosses that fall to it.
    bosses: list[str]
    cap: str | None
    cause: str | None
    turn: int
    seed: int
    scenario: dict[str, Any]


def witness(inputs: WorkerInputs, task: Search, stop: threading.Event) -> tuple[Search, Witness]:
    (catch,) = task.leads
    hunter, plain, classless, factionless, unthinned = (task.hunter(inputs, stop) for _ in range(5))
    classless.hunt.game.setup.hero_class = factionless.hunt.game.setup.faction = NONE
    unthinned.hunt.terms.thins = False
    relies_on = [word for word, other in (("class", classless), ("faction", factionless)) if not other.attempt(catch)]
    needs_thin_deck = task.quarry.thins and not unthinned.attempt(catch)
    foes = [opposition.encounter for opposition in hunter.oppositions] if task.quarry == KILL else []
    bosses = [
        key for key in foes if key == catch.encounter or plain.attempt(catch._replace(encounter=key), keeps_foes=True)
    ]
    hunter.take_up(catch)
    shown = sum(hunter.fight() for _ in range(CHECKING_FIGHTS))
    seed = _stage(hunter)
    scenario = _scenario(hunter)
    game = _script(hunter, scenario, seed)
    fight = game.record.ledger.combat
    if not shows(task.quarry.goal, fight):
        raise JobError(f"the scenario for {', '.join(map(str, catch.pieces))} does not show what the search saw.")
    cap, cause = Cap(fight.cap).word if fight.cap else None, game.content.symbols[fight.cap_cause] or None
    turn = game.record.fight.board.turn
    return task, Witness(shown, relies_on, needs_thin_deck, bosses, cap, cause, turn, seed, scenario)


def _stage(hunter: Hunter) -> int:
    """Play until a fight reaches the goal, and give its seed."""
    hunt = hunter.hunt
    hunt.on_stage = True
    for number in range(_MOST_STAGE_FIGHTS):
        hunt.stage_seed = DEFAULT_SEED if number < _FIGHTS_ON_USUAL_SEED else number
        if hunter.fight():
            return hunt.stage_seed
    raise JobError(f"{', '.join(map(str, hunter.latest().pieces))} worked in the search, and then never again.")


def _scenario(hunter: Hunter) -> dict[str, Any]:
    """The set-up of the hunter's latest fight."""
    ground, setup = hunter.ground, hunter.hunt.game.setup
    rules, symbols = ground.rules, ground.content.symbols
    deck = []
    for row, splice in zip(first(setup.deck, setup.deck_size), first(setup.splices, setup.deck_size), strict=True):
        card = rules.cards[row]
        word = Splice(splice - 1).word if splice else ""
        deck.append(str(Piece("card", symbols[card.symbol], bool(card.keywords & Keyword.UPGRADED), word)))
    hero = {
        "class": ground.spec.class_id,
        "faction": ground.faction_id,
        "hp": setup.hp,
        "relics": [symbols[rules.auras[row].symbol] for row in first(setup.relics, setup.relic_count)],
        "deck": deck,
        "shuffle": not setup.ordered_draw,
    }
    encounter, enemies = hunter.oppositions[hunter.hunt.foes]
    foes = {"enemies": [{"id": key, "hp": hp} for key, hp in enemies]} if enemies else {"encounter": encounter}
    return {"hero": {name: value for name, value in hero.items() if value not in (None, [])}, **foes}


def _script(hunter: Hunter, scenario: dict[str, Any], seed: int) -> Game:
    """Add the latest fight's actions to its scenario, by playing them from that scenario as `fight` will."""
    content = hunter.ground.content
    game = Game(content, load_scenario(scenario, content).setup, seed)
    scenario["actions"] = []
    for code in first(hunter.hunt.script, hunter.hunt.script_length):
        action = describe(game.record, content, code)
        scenario["actions"].append(_written(game, action))
        game.step(code)
    return game


def _written(game: Game, action: Action) -> str | dict[str, Any]:
    """The shortest step that means this action and no other."""
    subject = None if action.index is None else own_id(str(action.subject))
    step = ScriptStep(kind=action.kind, subject=subject)
    written: dict[str, Any] = {action.kind: subject or True}
    if len({other.target for other in matching_actions(game, step)}) > 1:
        written["target"] = action.target
    if matching_actions(game, step.model_copy(update={"target": written.get("target")}))[0] != action:
        written["at"] = action.index
    return action.kind if written == {action.kind: True} else written
