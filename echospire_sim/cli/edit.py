"""The commands that help to edit a pack, besides `content`: `tune`, `golden` and `examples`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import in_points, print_adapted, print_frame, print_json, print_text, without_constant
from echospire_sim.errors import InputError
from echospire_sim.shell_commands import command_line

golden = typer.Typer(
    name="golden", help="The regression gate: 100 fixed runs and a probe of each entry.", no_args_is_help=True
)

_FOLDERS = ("experiments", "examples", "notebooks")
_PACKAGE = Path(__file__).parents[1]
_CELL = ("class", "faction", "policy", "difficulty", "quest", "spire_tier")
_VARY = "A number that may change, instead of those that the evidence picks. Repeatable."
_CLEAR = "Also clear overpowered, underpowered, unused, overtuned or stall flags. Repeatable."
_BUDGET = "The most runs that the search may play. The default is five times the confirmation."


@options.shared()
def tune(
    out: Annotated[str, typer.Option(metavar="PATCH.yaml", help="Where the patch goes.", show_default=False)],
    vary: Annotated[list[str] | None, typer.Option(metavar="PATH[=LOW..HIGH]", help=_VARY)] = None,
    clear: Annotated[list[str] | None, typer.Option(metavar="KIND[:ID]", help=_CLEAR)] = None,
    band: Annotated[
        str | None, typer.Option(metavar="LOW-HIGH", help="In percent. The default is each target's.")
    ] = None,
    budget: Annotated[int | None, typer.Option(metavar="RUNS", help=_BUDGET)] = None,
    max_edits: Annotated[int | None, typer.Option(metavar="N", help="The default is 6.")] = None,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Find the smallest patch that meets the pack's targets, and confirm it on fresh seeds, after players adapt."""
    from echospire_sim.studies.tune.command import tune

    found = tune(out, **options.given(vary=vary, clear=clear, band=band, budget=budget, max_edits=max_edits), **shared)
    if as_json:
        print_json(found.document() | {"out": out})
    else:
        cells = found.after.select(*_CELL, before=found.before["win_rate"], after="win_rate", low="low", high="high")
        shown = in_points(without_constant(cells, _CELL[2:]), ["before", "after", "low", "high"], [])
        print_frame(shown.with_columns(found.after["verdict"]))
        for edit in found.edits:
            others = "".join(f", and {path}: {value}" for path, value in edit.changes.items() if path != edit.path)
            print_text(f"\n{edit.path}: {edit.before} -> {edit.after}{others}\n  {edit.reason}\n  {edit.measured}")
        for flag in found.flags.iter_rows(named=True):
            print_text(f"\nStill {flag['kind']}: {flag['summary']}")
        print_text(f"\n{found.verdict}\nThe search took {found.search_runs:,} of {found.budget:,} runs.")
        print_adapted(found.adapted)
        if found.edits:
            steps = filter(None, [found.on_top_of, command_line(out)])
            pack = command_line(source) if (source := shared.get("content")) and Path(source).is_dir() else "DIR"
            commands = " && ".join(f"echospire content apply {step} --content {pack}" for step in steps)
            print_text(f"To keep the patch: {commands}")
    raise typer.Exit(0 if found.reached else 1)


@options.shared(*(name for name in options.SHARED if name not in ("policies", "adapt")))
def train(
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Start from nothing, not from the pack's weights.")
    ] = False,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Train the learned players on the pack in --content, for --runs with each class, and keep what is better."""
    from echospire_sim.formatting import percent, signed
    from echospire_sim.studies.train.command import train

    trained = train(from_scratch=from_scratch, **shared)
    if as_json:
        print_json(trained.document())
        return
    print_text("Win rate of expert with no search, in percent, by the runs learnt from:")
    print_frame(in_points(trained.curve, ["win_rate"], []).pivot("class", index="runs", values="win_rate"))
    print_text(
        "The same player then played the training's mix of runs with the old weights, as stored and with no adapting, "
        "and with the new:"
    )
    for test in trained.classes:
        rates = f"{percent(test.before)} to {percent(test.after)} ({signed(test.low)} to {signed(test.high)} points)"
        verdict = "The new weights are saved." if test.kept else "That is no clear gain, so the old weights stay."
        print_text(f"{test.class_id}: from {rates} in {test.test_runs:,} paired runs. {verdict}")
    print_text(f"Learnt from {trained.runs:,} runs in {trained.seconds:,.0f} s.")
    if trained.files:
        print_text("New weights change the win rates of every level, so sweep again.")


@golden.command("check")
def golden_check(
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a JUnit report.")] = None,
    content: options.ContentSource = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Play the golden runs and probes, and exit with 1 if any differs from its baseline."""
    from echospire_sim.files.writing import output_file
    from echospire_sim.studies.golden.baselines import update_command
    from echospire_sim.studies.golden.gate import check_golden
    from echospire_sim.studies.golden.reports import junit_xml, verdict_text

    verdict = check_golden(content, patch or (), changes or ())
    if junit:
        with output_file(junit) as write:
            write(junit_xml(verdict))
    if as_json:
        counts = {"runs": len(verdict.runs), "probes": len(verdict.probes)}
        print_json(asdict(verdict) | counts | {"passed": verdict.passed})
    else:
        print_text(verdict_text(verdict, update_command(content), edited=bool(patch or changes)))
    raise typer.Exit(0 if verdict.passed else 1)


@golden.command("update")
def golden_update(content: options.ContentSource = None, as_json: options.Json = False) -> None:
    """Rewrite the baselines in the content's golden folder from the game as it is now."""
    from echospire_sim.studies.golden.gate import update_golden

    folder, changed = update_golden(content)
    if as_json:
        print_json({"out": str(folder), "passed": True, "differences": [], "changed": changed})
    else:
        print(f"{len(changed)} baselines changed in {folder}")
        if content is None and "site-packages" in folder.parts:
            print("That is the installed copy of the shipped game. For a pack of your own, add --content DIR.")


def examples(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where they go.")] = Path(),
    as_json: options.Json = False,
) -> None:
    """Copy the example experiments, policies and notebooks to a folder. No file is replaced."""
    written, kept = _copy_to(folder)
    if as_json:
        print_json({"out": str(folder), "files": written, "kept": kept})
        return
    places = ", ".join(str(folder / name) for name in _FOLDERS)
    print_text(f"Wrote {len(written)} files in {places}." + f" Kept {len(kept)} that were already there." * bool(kept))


def _copy_to(folder: Path) -> tuple[list[str], list[str]]:
    # A wheel holds them inside the package, and an editable install leaves them at the top of the checkout.
    origin = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
    patterns = ("experiments/*.yaml", "examples/*/*.yaml", "examples/*/*.py", "notebooks/*.ipynb")
    names = sorted(file.relative_to(origin).as_posix() for pattern in patterns for file in origin.glob(pattern))
    try:
        new = [name for name in names if not (folder / name).exists()]
        for name in new:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes((origin / name).read_bytes())
    except OSError as error:
        raise InputError(f"{error.filename or folder}: cannot be written: {error.strerror}.") from None
    return new, [name for name in names if name not in new]
