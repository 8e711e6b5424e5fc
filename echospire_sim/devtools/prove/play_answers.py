"""The parts of the proof for `synergies`, `builds`, false choices, `review` and `seeds`."""

import random
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

import numpy as np

from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.core.vocabulary import Decision
from echospire_sim.devtools.prove import planted_play
from echospire_sim.devtools.prove.flags import at_least, at_most
from echospire_sim.devtools.prove.known_answers import search
from echospire_sim.devtools.prove.learned_players import WORTH, adapted_content, for_learners, widest_class
from echospire_sim.devtools.prove.planted_play import HALVES, LONERS, POOR_OPTION, TRIBES
from echospire_sim.devtools.prove.trials import ProofCheck, ProofTrials
from echospire_sim.formatting import signed
from echospire_sim.game.game import Game
from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.runner.forks.arms import Arm, play_arms
from echospire_sim.runner.forks.records import Priced
from echospire_sim.runner.forks.rollouts import RolloutStart, RolloutTask, play_rollouts
from echospire_sim.runner.plan import in_chunks
from echospire_sim.runner.request import RunRequest, find_policies
from echospire_sim.runner.selection import CellSelection, cell_spec, spec_cell
from echospire_sim.runner.stepwise import decider
from echospire_sim.studies.builds import find_builds
from echospire_sim.studies.even_game import in_an_even_game
from echospire_sim.studies.review.command import ROLLOUTS, review_run
from echospire_sim.studies.review.costs import follow
from echospire_sim.studies.seeds import PLAYS, find_seeds, play_seeds
from echospire_sim.studies.synergies.command import RUNS as SYNERGY_RUNS
from echospire_sim.studies.synergies.command import find_synergies
from echospire_sim.studies.value.command import price_items
from echospire_sim.studies.value.for_reports import fork_for_report
from echospire_sim.telemetry.manifest import Cell

_EXPERT = find_policies("expert")
_SEEDS_EACH_TIME = 5
_MOST_TRIES = 1000


def _rate(trials: ProofTrials, content: Content, label: str, *cards: str) -> float:
    """Of runs that start with those cards."""
    request = trials.asking(content, label)
    arms = [Arm(cell, (*(("cards", key) for key in cards),)) for cell in request.cells]
    runs = dict.fromkeys(arms, trials.share(4 / len(arms)))
    return float(np.mean([*play_arms(request, runs, request.seed, "Sizing").values()]))


def planted_synergy(proof: ProofTrials) -> Iterator[ProofCheck]:
    """`regular` plays, since it is twice as quick as `expert` and the screen is the same."""
    hero, sound, numbers = widest_class(proof.content), proof.content, {"together": 24, "block": 12, "damage": 12}
    trials = for_learners(proof, sound, CellSelection(classes=[hero]))

    def planted(**others: int) -> Content:
        return sound.changed([planted_play.synergy_cards(hero, **numbers | others)])

    def worth(content: Content, *cards: str) -> float:
        return _rate(trials, content, "worth", *cards) - _rate(trials, content, "worth")

    players = adapted_content(trials, planted()).player_source
    for name, cards in {"together": HALVES, "block": LONERS[:1], "damage": LONERS[1:]}.items():
        numbers[name] = search(lambda one: worth(planted(**{name: one}).with_players(players), *cards), WORTH, 2, 80, 5)  # noqa: B023
    content, found, confirmed = adapted_content(trials, planted()), 0, 0
    for repeat in range(trials.repeats):
        request = trials.asking(content, f"synergies {repeat}", runs=trials.share(SYNERGY_RUNS / 1000))
        found += [*HALVES] in find_synergies(request, []).pairs.head(3)["ids"].to_list()
        confirmed += find_synergies(request, [("cards", key) for key in LONERS]).pairs.height
    together, (block, damage) = worth(content, *HALVES), (worth(content, key) for key in LONERS)
    what = f"Two cards worth nothing apart and {signed(together)} points together are among the top three synergies"
    yield at_least("synergy", what, found, trials.repeats, worth=together)
    what = f"Two independent cards, worth {signed(block)} and {signed(damage)} points, are confirmed as a synergy"
    yield at_most("no_synergy", what, confirmed, trials.repeats, 2)


def planted_builds(proof: ProofTrials) -> Iterator[ProofCheck]:
    blank = load_content(BLANK_PACK)
    trials = for_learners(proof, blank, CellSelection())

    def worth(bonus: int, players: Content) -> float:
        """Against the same cards with no bonus."""
        sides = (blank.changed([planted_play.tribes(2, one)]).with_players(players.player_source) for one in (bonus, 0))
        planted, plain = (_rate(trials, side, "worth") for side in sides)
        return planted - plain

    players = adapted_content(trials, blank.changed([planted_play.tribes(2, 3)]))
    bonus = search(lambda one: worth(one, players), WORTH, 1, 6)
    packs = [adapted_content(trials, blank.changed([planted_play.tribes(count, bonus)])) for count in (1, 2)]
    flagged = found = 0
    for repeat in range(trials.repeats):
        one, two = (find_builds(trials.asking(content, f"builds {repeat}")) for content in packs)
        flagged += len(one.flags)
        named = sorted(sorted({*cards} & {*TRIBES[0], *TRIBES[1]}) for cards in two.builds["cards"].to_list())
        found += named == sorted(map(sorted, TRIBES)) and not two.flags
    gain = worth(bonus, packs[1])
    what = f"Two builds, whose cards gain {signed(gain)} points by being together, are found as two and named by them"
    yield at_least("two_builds", what, found, trials.repeats, worth=gain)
    yield at_least("one_build", "The same game with one of them is flagged", flagged, trials.repeats)


def planted_false_choice(proof: ProofTrials) -> Iterator[ProofCheck]:
    sound = proof.content
    trials = for_learners(proof, sound, CellSelection(classes=[widest_class(sound)]))
    players = adapted_content(trials, sound.changed([planted_play.dominated_option(8)])).player_source

    def loss(content: Content) -> float:
        request = trials.asking(content, "loss", runs=trials.share(3))
        return -float(price_items(request, {Priced.OPTION: [POOR_OPTION]})[0]["effect"].fill_null(0).item())

    hp = search(
        lambda hp: loss(sound.changed([planted_play.dominated_option(hp)]).with_players(players)), WORTH, 2, 60, 5
    )
    content, listed = adapted_content(trials, sound.changed([planted_play.dominated_option(hp)])), 0
    both = {"runs": trials.share(2), "policies": trials.request.policies | _EXPERT}
    for label in (f"choices {repeat}" for repeat in range(trials.repeats)):
        with trials.sweep(content, label, **both) as results:  # type: ignore[arg-type]
            fork_for_report(trials.asking(content, label, **both), results)
            listed += POOR_OPTION in results.flags().filter(kind="false_choice")["id"]
    what = (
        f"An event's option that is worse than its rival by {signed(worth := loss(content))} points is a false choice"
    )
    yield at_least("false_choice", what, listed, trials.repeats, worth=worth)


def planted_blunders(proof: ProofTrials) -> Iterator[ProofCheck]:
    """The search errs too. A run in which it has made a second blunder has no known answer, and is drawn again."""
    trials = for_learners(proof, proof.content, CellSelection())
    asked, plays = trials.asking(proof.content, "blunders", policies=_EXPERT, adapts=True), trials.share(0.06)
    found, redrawn, losses = 0, 0, list[float]()
    with in_an_even_game(asked, "prove") as request:
        dice = random.Random(request.seed)
        while len(losses) < trials.repeats:
            game, step, loss = _run_with_a_blunder(request, dice, plays)
            listed = review_run(replace(request, runs=trials.share(ROLLOUTS["expert"] / 1000)), game).decisions
            others = (_loss_at(request, game, one.step, 20 * plays, dice) for one in listed if one.step != step)
            if redrawn < trials.repeats and any(other > WORTH / 2 for other in others):
                redrawn += 1
            else:
                found += [one.step for one in listed[:1]] == [step]
                losses.append(loss)
    least = trials.repeats - trials.repeats // 10
    what = f"A blunder that costs {signed(fmean(losses))} points is the costliest decision of an expert's run"
    figures: dict[str, float | None] = {"count": found, "repeats": trials.repeats, "redrawn": redrawn}
    measured = f"{found} of {trials.repeats}"
    yield ProofCheck("blunder", what, measured, f"at least {least}", found >= least, figures | {"worth": fmean(losses)})


def _loss_at(request: RunRequest, played: Game, step: int, plays: int, dice: random.Random) -> float:
    """Of a decision that a review lists, on rollouts that it has not seen."""
    assert played.spec
    (doubt,) = (doubt for doubt in follow(played, "expert").doubts if doubt.step == step)
    moves = doubt.best.code, doubt.chosen.code
    return _loss(request, spec_cell(played.spec, "expert"), _after(played, step), moves, plays, dice)


def _after(played: Game, steps: int) -> Game:
    game = Game(played.content, played.record.setup, played.seed, played.spec)
    for code in played.codes[:steps]:
        game.step(code)
    return game


def _run_with_a_blunder(request: RunRequest, dice: random.Random, plays: int) -> tuple[Game, int, float]:
    """Random actions at random steps are tried until one costs about enough. Its loss is then measured afresh."""
    for _ in range(_MOST_TRIES):
        cell = dice.choice(request.cells)
        player = request.inputs.player(cell)
        whole = player.play_stepwise(dice.getrandbits(64))
        whole.spec, step = cell_spec(cell), dice.randrange(len(whole.codes))
        game = _after(whole, step)
        moves = whole.codes[step], dice.choice(game.actions()).code
        if moves[0] != moves[1] and game.record.decision != Decision.MINIGAME:
            losses = (_loss(request, cell, game, moves, size * plays, dice) for size in (1, 3, 10))
            if all(abs(loss - WORTH) < slack for slack, loss in zip((0.08, 0.04, 0.025), losses, strict=False)):
                break
    loss, decide = _loss(request, cell, game, moves, 10 * plays, dice), decider(game, player.policy, player.mind)
    # It plays on with other dice than the review will have, so that the review has other doubts to weigh.
    game.step(moves[1])
    while not game.over:
        game.step(decide())
    return game, step, loss


def _loss(
    request: RunRequest, cell: Cell, game: Game, moves: tuple[int, int], plays: int, dice: random.Random
) -> float:
    starts, seed = (*(RolloutStart(game.seed, (*game.codes,), move) for move in moves),), dice.getrandbits(64)
    tasks = [RolloutTask(cell, seed, some, starts, redeals=True) for some in in_chunks(range(plays), -(-plays // 2))]
    with request.open_workers() as backend:
        return sum(int(wins[0].sum()) - int(wins[1].sum()) for _, wins in backend.map(play_rollouts, tasks)) / plays


def fair_seeds(proof: ProofTrials) -> Iterator[ProofCheck]:
    trials, rates = for_learners(proof, proof.content, CellSelection(classes=[widest_class(proof.content)])), []
    content = adapted_content(trials, proof.content)
    for repeat in range(trials.repeats):
        request = trials.asking(content, f"seeds {repeat}", runs=trials.share(PLAYS / 1000))
        chosen = find_seeds(request, _SEEDS_EACH_TIME, (0.4, 0.6)).seeds["seed"].to_list()
        fresh = play_seeds(request, chosen, trials.share(1), "proof")
        fresh = fresh.select("seed", "wins", "plays").group_by("seed").sum()
        rates += (fresh["wins"] / fresh["plays"]).to_list()
    count, asked = sum(0.35 <= rate <= 0.65 for rate in rates), _SEEDS_EACH_TIME * trials.repeats
    what, least = f"Seeds chosen for 40-60% are within 35-65% in {trials.share(1):,} fresh plays", asked - asked // 10
    figures: dict[str, float | None] = {"count": count, "repeats": asked}
    yield ProofCheck("seeds", what, f"{count} of {asked}", f"at least {least}", count >= least, figures)
