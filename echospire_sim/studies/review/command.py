"""`review`: opens a stored run or a save, and puts together what was found in it."""

from contextlib import nullcontext
from pathlib import Path
from typing import Unpack

from echospire_sim.analysis.findings.pairs import pair_name
from echospire_sim.errors import InputError, typed_id, unknown
from echospire_sim.files.locations import Location, location
from echospire_sim.files.writing import output_file
from echospire_sim.game.actions import action_words
from echospire_sim.game.game import Game
from echospire_sim.game.saves.format import Playthrough, playthrough
from echospire_sim.game.saves.reading import read_save
from echospire_sim.game.seeds import seed_code
from echospire_sim.report.results import Results
from echospire_sim.report.reviews import CostlyDecision, Review
from echospire_sim.ruleset.content import load_content
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.request import RunOptions, RunRequest, given_options, parse_options
from echospire_sim.runner.selection import spec_cell
from echospire_sim.studies.adapt.requests import adapted_for
from echospire_sim.studies.replay import open_for_replay, replay, stored_cell
from echospire_sim.studies.review.costs import confirmed_costs, follow
from echospire_sim.telemetry.manifest import adapted_document, level_of

# An expert's rollouts take twice as long, and its runs have fewer mistakes to share them.
ROLLOUTS = {"novice": 12_000, "regular": 12_000, "expert": 6000}
MOST_ROLLOUTS = 10_000_000
_OWN_OPTIONS = ("content", "runs", "seed", "adapt", "workers", "backend", "address", "progress")


def review(
    source: Game | Results | str | Location,
    run_id: int | str | None = None,
    *,
    level: str | None = None,
    out: str | Location | None = None,
    policy: str | Path | None = None,
    **options: Unpack[RunOptions],
) -> Review:
    """Follow the chance of winning through one run, and find its costliest decisions. Returns a `Review`.

    - `source`: a `Game`, the path of a save, or the results of a sweep, as `Results` or as a folder.
    - `run_id`: which of a sweep's runs to review.
    - `level`: the level whose chance of winning it is. The default is the one that played the run, or else `regular`.
    - `out`: the name of an `.html` file, to write the review as a page.
    - `policy`: as for `replay`.

    `runs` is the most times that the run is played on from its decisions, and `content` is the pack whose weights
    judge it. It also takes `seed`, `adapt`, `workers`, `backend`, `address` and `progress` from `RunOptions`.
    """
    options = given_options(options)
    if others := [name for name in options if name not in _OWN_OPTIONS]:
        raise InputError(f"{others[0]}: review has no such keyword, since a run brings its own pair and content.")
    if level is not None and typed_id(level) not in LEVELS:
        raise InputError(f"--level: {unknown('level', level, LEVELS)}")
    page = None if out is None else location(out)
    if page and not page.name.lower().endswith((".html", ".htm")):
        raise InputError(f"--out: {page} would hold a page. Give it a name that ends in .html.")
    game, own_level = _opened(source, run_id, policy)
    if "content" in options:
        game.content = game.content.with_players(load_content(options["content"]).players)
    level = typed_id(level or own_level or "regular")
    request = parse_options(options | {"content": game.content, "policies": level}, ROLLOUTS[level], MOST_ROLLOUTS)
    with output_file(page) if page else nullcontext() as write:
        found = review_run(request, game)
        if write:
            write(found.page())
    return found


def _opened(
    source: Game | Results | str | Location, run_id: int | str | None, policy: str | Path | None
) -> tuple[Game, str | None]:
    """The game, played again from its actions, and the level that played it if one did."""
    if run_id is not None and not isinstance(source, Game):
        results = source if isinstance(source, Results) else open_for_replay(str(source))
        game, cell = replay(results, run_id, policy), stored_cell(results, run_id)
        return game, level_of(cell.policy_id)
    if isinstance(source, Results) or (isinstance(source, str | Path) and Path(source).is_dir()):
        raise InputError("review: a results folder needs the id of a run. Write: echospire review DIR RUN_ID")
    try:
        game = source if isinstance(source, Game) else Game.load(read_save(source))
        return Game.replayed(game.content, Playthrough.model_validate(playthrough(game))), None
    except InputError as error:
        raise InputError(*(problem.replace("save:", f"{source}:", 1) for problem in error.problems)) from None


def review_run(request: RunRequest, game: Game) -> Review:
    """`request` has the game's content, and the level as its one policy."""
    assert game.spec
    (level,), spec = request.policies, game.spec
    request = adapted_for(request, [spec.class_id])
    content = game.content = request.content
    win_chance, places, doubts = follow(game, level)
    with request.reusing_workers() as ready:
        costs = confirmed_costs(ready, spec_cell(spec, level), game, doubts)
    by_step, decisions = {doubt.step: doubt for doubt in doubts}, []
    for cost in costs.iter_rows(named=True):
        step, chosen, best, _ = by_step[cost["step"]]
        did, better = (action_words(one, lambda key: content.names.get(key, key)) for one in (chosen, best))
        # Two nodes of one kind differ in where they lead.
        lanes = [
            f" in lane {(one.index or 0) + 1}" * (did == better and one.kind == "travel") for one in (chosen, best)
        ]
        summary = f"It was better to {better}{lanes[1]} than to {did}{lanes[0]}."
        decisions.append(
            CostlyDecision(**cost, chosen=str(chosen), best=str(best), where=places[step], summary=summary)
        )
    ending = f"outcome: {game.outcome}" if game.outcome else "unfinished"
    pair = pair_name(content, spec.class_id, spec.faction_id)
    title = f"{pair} on {content.pack.difficulties[spec.difficulty or ''].name}, seed {seed_code(game.seed)}, {ending}."
    return Review(title, level, game.outcome, win_chance, places, decisions, adapted_document(request.adapted))
