"""Reproduces one finding: how surely it works, what else it needs, and a script that shows it."""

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
from echospire_sim.studies.hunt.kinds import KILL
from echospire_sim.studies.hunt.rounds import SearchTask
from echospire_sim.studies.hunt.search_space import Piece
from echospire_sim.studies.hunt.searcher import Searcher
from echospire_sim.studies.hunt.trials import reaches_goal

CHECKING_FIGHTS = 400
# Some finding may need a roll that the seed of `fight` never gives. Others are tried after this many fights.
_FIGHTS_ON_USUAL_SEED = 1000
_MOST_FIGHTS = 20_000


class Reproduction(NamedTuple):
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


def reproduce(inputs: WorkerInputs, task: SearchTask, stop: threading.Event) -> tuple[SearchTask, Reproduction]:
    (combo,) = task.to_try
    searcher, plain, classless, factionless, unthinned = (task.searcher(inputs, stop) for _ in range(5))
    classless.hunt.game.setup.hero_class = factionless.hunt.game.setup.faction = NONE
    unthinned.hunt.criteria.thins = False
    relies_on = [word for word, other in (("class", classless), ("faction", factionless)) if not other.attempt(combo)]
    needs_thin_deck = task.form.thins and not unthinned.attempt(combo)
    met = [matchup.encounter for matchup in searcher.matchups] if task.form == KILL else []
    bosses = [
        key for key in met if key == combo.encounter or plain.attempt(combo._replace(encounter=key), keeps_matchup=True)
    ]
    searcher.load(combo)
    shown = sum(searcher.fight() for _ in range(CHECKING_FIGHTS))
    seed = _seed_that_works(searcher)
    scenario = _scenario(searcher)
    game = _script(searcher, scenario, seed)
    fight = game.record.ledger.combat
    if not reaches_goal(task.form.goal, fight):
        raise JobError(f"the scenario for {', '.join(map(str, combo.pieces))} does not show what the search saw.")
    cap, cause = Cap(fight.cap).word if fight.cap else None, game.content.symbols[fight.cap_cause] or None
    turn = game.record.fight.board.turn
    return task, Reproduction(shown, relies_on, needs_thin_deck, bosses, cap, cause, turn, seed, scenario)


def _seed_that_works(searcher: Searcher) -> int:
    """Play until a fight reaches the goal, and give its seed."""
    hunt = searcher.hunt
    hunt.is_seed_fixed = True
    for number in range(_MOST_FIGHTS):
        hunt.fixed_seed = DEFAULT_SEED if number < _FIGHTS_ON_USUAL_SEED else number
        if searcher.fight():
            return hunt.fixed_seed
    raise JobError(f"{', '.join(map(str, searcher.latest().pieces))} worked in the search, and then never again.")


def _scenario(searcher: Searcher) -> dict[str, Any]:
    """The set-up of the searcher's latest fight."""
    space, setup = searcher.space, searcher.hunt.game.setup
    rules, symbols = space.rules, space.content.symbols
    deck = []
    for row, splice in zip(first(setup.deck, setup.deck_size), first(setup.splices, setup.deck_size), strict=True):
        card = rules.cards[row]
        word = Splice(splice - 1).word if splice else ""
        deck.append(str(Piece("card", symbols[card.symbol], bool(card.keywords & Keyword.UPGRADED), word)))
    hero = {
        "class": space.spec.class_id,
        "faction": space.faction_id,
        "hp": setup.hp,
        "relics": [symbols[rules.auras[row].symbol] for row in first(setup.relics, setup.relic_count)],
        "deck": deck,
        "shuffle": not setup.ordered_draw,
    }
    encounter, enemies = searcher.matchups[searcher.hunt.matchup]
    matchup = {"enemies": [{"id": key, "hp": hp} for key, hp in enemies]} if enemies else {"encounter": encounter}
    return {"hero": {name: value for name, value in hero.items() if value not in (None, [])}, **matchup}


def _script(searcher: Searcher, scenario: dict[str, Any], seed: int) -> Game:
    """Add the latest fight's actions to its scenario, by playing them from that scenario as `fight` will."""
    content = searcher.space.content
    game = Game(content, load_scenario(scenario, content).setup, seed)
    scenario["actions"] = []
    for code in first(searcher.hunt.script, searcher.hunt.script_length):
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
