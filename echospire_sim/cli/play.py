"""The commands that play one game: `play`, `run`, `fight` and `replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from echospire_sim.cli import options
from echospire_sim.cli.extras import require_extra
from echospire_sim.cli.output import print_adapted, print_json, print_side_by_side, print_text
from echospire_sim.errors import InputError

if TYPE_CHECKING:
    from echospire_sim.game.game import Game


def play(
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Play on this server, or from its cached content if it is down.")
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="SEED", help="For new runs. The default is random.")] = None,
    policy: Annotated[
        str | None, typer.Option(metavar="ID", help="Gives the hints on this machine. The default is expert.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For saves, logins and cached content.", show_default=False)
    ] = None,
    unlocks: options.Unlocks = None,
    content: options.ContentSource = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
) -> None:
    """Play the game yourself, in the terminal."""
    local = options.given(**{"--content": content, "--patch": patch, "--set": changes, "--unlock": unlocks})
    if server is not None and local:
        raise InputError(
            f"--server: cannot go with {' or '.join(local)}, since a server plays only what it has published. "
            "To change its content and play that on this machine, give its URL as --content."
        )
    require_extra("play", "play")
    from echospire_sim.client import launch

    chosen, folder = launch.play_options(seed, policy), launch.data_folder(data)
    if server is None:
        game = launch.local_game(folder, chosen, content, patch or (), changes or (), unlocks or ())
    else:
        game = launch.server_game(folder, chosen, server)
    launch.run_in_terminal(game)


@options.shared("seed", "adapt", *options.CONTENT, *options.PLACEMENT)
def fight(
    file: Annotated[Path, typer.Argument(metavar="SCENARIO.yaml", show_default=False)],
    policy: Annotated[str | None, typer.Option(metavar="ID", help="Play it many times under this policy.")] = None,
    runs: Annotated[int | None, typer.Option(metavar="N", help="How many times. The default is 10000.")] = None,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Play one fight: by its script, or many times under a policy."""
    from echospire_sim.game.game import load_engine
    from echospire_sim.game.scenarios.loading import load_scenario
    from echospire_sim.game.scenarios.script import play_script
    from echospire_sim.runner.request import parse_options
    from echospire_sim.studies.fight import DEFAULT_FIGHTS, MAX_FIGHTS, play_fights

    scenario = load_scenario(file, **{name: shared.pop(name) for name in options.CONTENT if name in shared})
    chosen: Any = shared | {"content": scenario.content, "policies": policy, "runs": runs}
    request = parse_options(chosen, DEFAULT_FIGHTS, MAX_FIGHTS)
    if policy is None and runs is None:
        load_engine()
        _show_state(play_script(scenario, request.seed), as_json)
        return
    if scenario.script:
        raise InputError(
            f"{file}: has 'actions', which a policy would not follow. Remove them, or --policy and --runs."
        )
    totals = play_fights(request, scenario.setup)
    if as_json:
        print_json(totals)
    else:
        print(
            "{fights:,} fights: {win_rate:.2%} won, {deaths:,} deaths, {vips_lost:,} VIPs lost, {capped:,} capped.\n"
            "On average {mean_hp_lost:.2f} HP lost in {mean_turns:.2f} turns.\n"
            "{decisions:,} decisions in {seconds:.2f} s.".format_map(totals)
        )


def _show_state(game: "Game", as_json: bool) -> None:
    view = game.view()
    if as_json:
        print_json(view | {"events": game.events})
        return
    print_text(game.transcript())
    hero = view["hero"]
    print(f"\nTurn {view['turn']}, {hero['energy']} Energy. Hand: {', '.join(hero['hand']) or 'empty'}")
    for body in [hero, *filter(None, [view["vip"]]), *view["constructs"], *view["enemies"]]:
        statuses = "".join(f", {stacks} {status}" for status, stacks in body["statuses"].items())
        print(f"{body.get('id', 'hero')}: {body['hp']}/{body['max_hp']} HP, {body['block']} Block{statuses}")


@options.shared("unlocks", "adapt", *options.CONTENT)
def run(
    class_id: Annotated[str, typer.Option("--class", metavar="ID", show_default=False)],
    faction_id: Annotated[
        str | None, typer.Option("--faction", metavar="ID", help="Needed unless the pack has no factions.")
    ] = None,
    seed: Annotated[str | None, typer.Option(help="The run's own seed, as the runs table holds it.")] = None,
    policy: Annotated[str | None, typer.Option(metavar="ID", help="The default is heuristic.")] = None,
    difficulty: Annotated[
        str | None, typer.Option(metavar="ID", help="The default is rules.default_difficulty.")
    ] = None,
    quest: Annotated[str | None, typer.Option(metavar="ID", help="The default is rules.default_quest.")] = None,
    tier: Annotated[int, typer.Option(metavar="N", help="Of a quest that has tiers, from 1.")] = 1,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Play one run, and print all that happens in it."""
    from echospire_sim.game.setup import RunSpec
    from echospire_sim.ruleset.schema.entries import NO_FACTION
    from echospire_sim.runner.request import parse_options
    from echospire_sim.studies.run import play_run, ready_for_run
    from echospire_sim.telemetry.manifest import adapted_document

    spec = RunSpec(class_id, faction_id or NO_FACTION, difficulty, quest, tier, tuple(shared.pop("unlocks", ())))
    chosen: Any = shared | {"policies": policy, "seed": seed}
    request = ready_for_run(parse_options(chosen), spec)
    game = play_run(request.content, spec, **options.given(policy=policy, seed=seed))
    _show_run(game, as_json)
    if not as_json:
        print_adapted(adapted_document(request.adapted))


def replay(
    folder: options.Folder,
    run_id: Annotated[
        str, typer.Argument(metavar="RUN_ID", help="From any of the sweep's tables.", show_default=False)
    ],
    policy: Annotated[str | None, typer.Option(metavar="FILE", help="Play it with this copy of its policy.")] = None,
    beside: Annotated[
        str | None, typer.Option(metavar="RUN_ID", help="Show this run next to it, from where they differ.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Play a stored run again from the stored content, and print all that happens in it."""
    from echospire_sim.studies.replay import open_for_replay, replay

    results = open_for_replay(folder)
    game = replay(results, run_id, policy)
    if beside is None:
        _show_run(game, as_json)
    else:
        _show_pair([(run_id, game), (beside, replay(results, beside, policy))], as_json)


def _show_pair(games: list[tuple[str, "Game"]], as_json: bool) -> None:
    from echospire_sim.game.events import transcript_lines
    from echospire_sim.game.side_by_side import aligned, first_difference

    left, right = (transcript_lines(game.events, game.content.names) for _, game in games)
    runs = [{"run_id": run_id, "outcome": game.outcome, "events": game.events} for run_id, game in games]
    rows = aligned(left, right)
    if as_json:
        print_json({"runs": runs, "first_difference": first_difference(left, right), "lines": rows})
    elif rows:
        print_side_by_side([f"{run_id}: {game.outcome}" for run_id, game in games], rows)
    else:
        print("The two runs are the same from start to end.")


def _show_run(game: "Game", as_json: bool) -> None:
    summary = game.summary()
    if as_json:
        # Without the clock, so that the same run prints the same document.
        del summary["seconds"]
        print_json(summary | {"events": game.events})
        return
    print_text(game.transcript())
    print(
        "\n{class} of {faction}, seed {seed_code}: {nodes_cleared} rooms, {total_turns} turns, {decisions} decisions.\n"
        "Damage: {damage_dealt} dealt, {damage_taken} taken.\n"
        "Cards: {cards_played} played, {cards_exhausted} exhausted.\n"
        "Earned {xp} XP and {currency} currency.".format_map(summary)
    )
    for label in ("relics", "unlocked"):
        print(f"{label.title()}: {', '.join(summary[label]) or 'none'}")
