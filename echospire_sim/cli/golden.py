"""`golden check` and `golden update`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import print_json, print_text

app = typer.Typer(help="The regression gate: 100 fixed runs and a probe of each entry.", no_args_is_help=True)


@app.command()
def check(
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a JUnit report.")] = None,
    content: options.ContentSource = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Play the golden runs and probes, and exit with 1 if any differs from its baseline."""
    from echospire_sim.files.writing import output_file
    from echospire_sim.studies.golden import check_golden
    from echospire_sim.studies.golden.baselines import update_command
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


@app.command()
def update(content: options.ContentSource = None, as_json: options.Json = False) -> None:
    """Rewrite the baselines in the content's golden folder from the game as it is now."""
    from echospire_sim.studies.golden import update_golden

    folder, changed = update_golden(content)
    if as_json:
        print_json({"out": str(folder), "passed": True, "differences": [], "changed": changed})
    else:
        print(f"{len(changed)} baselines changed in {folder}")
        if content is None and "site-packages" in folder.parts:
            print("That is the installed copy of the shipped game. For a pack of your own, add --content DIR.")
