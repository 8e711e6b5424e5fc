"""Plays the actions that a scenario lists."""

from echospire_sim.errors import InputProblem, suggest
from echospire_sim.game.actions import Action, listed, own_id
from echospire_sim.game.game import Game
from echospire_sim.game.scenarios.loading import Scenario
from echospire_sim.game.scenarios.schema import ScriptStep


def play_script(scenario: Scenario, seed: int) -> Game:
    game = Game(scenario.content, scenario.setup, seed)
    for number, step in enumerate(scenario.script or []):
        found = matching_actions(game, step)
        if not found or (step.target is None and len({action.target for action in found}) > 1):
            raise scenario.document.error([InputProblem(("actions", number), _refusal(game, step, found))])
        game.step(found[0])
    return game


def matching_actions(game: Game, step: ScriptStep) -> list[Action]:
    """The legal actions that a step could mean. A target is ignored for an action that needs none."""
    view = game.view()
    cards = view["piles"]["hand"] if step.kind == "play" else (view["offer"] or {}).get("items", [])

    def is_upgraded(action: Action) -> bool:
        return action.kind in ("play", "pick") and bool(cards[action.index].get("upgraded"))

    wanted = step.subject or ""
    found = [
        action
        for action in game.actions()
        if action.kind == step.kind
        and (not wanted or own_id(str(action.subject)) == wanted.rstrip("+"))
        and (step.target is None or action.target in (None, step.target))
        and step.at in (None, action.index)
        and (is_upgraded(action) or not wanted.endswith("+"))
    ]
    return sorted(found, key=is_upgraded)


def _refusal(game: Game, step: ScriptStep, found: list[Action]) -> str:
    view = game.view()
    hand = view["hero"]["hand"]
    if game.over:
        return "the fight is already over. Remove this action and those after it."
    if found:
        targets = ", ".join(dict.fromkeys(str(action.target) for action in found))
        return f"this needs a target. Add 'target: N', with one of {targets}."
    legal = f"Legal now, with {view['hero']['energy']} Energy: {listed(game.actions())}."
    if view["decision"] != "play" and step.kind not in ("pick", "done"):
        return f"an effect is waiting for a choice, so write {{pick: ID}} first. {legal}"
    if step.kind == "play" and str(step.subject).rstrip("+") not in hand:
        instead = suggest(step.subject, set(hand)) if hand else "It is empty."
        return f"'{step.subject}' is not in the hand. {instead}"
    return f"this is not legal here. {legal}"
