"""`fit`."""

from pathlib import Path
from typing import Annotated

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import print_json

app = typer.Typer()


@app.command()
def fit(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the weights go.", show_default=False)],
    generations: Annotated[int, typer.Option(min=1, help="Each plays 7,680 runs for each class mechanic.")] = 40,
    content: options.ContentSource = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
    workers: options.Workers = None,
    backend: options.Backend = None,
    address: options.Address = None,
    as_json: options.Json = False,
) -> None:
    """Fit the heuristic policy's weights to the content."""
    from echospire_sim.devtools.fit import fit_weights, weights_yaml
    from echospire_sim.files.writing import output_file
    from echospire_sim.ruleset.content import load_content
    from echospire_sim.runner.backends.placement import Placement

    loaded, where = load_content(content, patch or (), changes or ()), Placement.checked(backend, workers, address)
    with output_file(out) as write:
        fitted = fit_weights(loaded, generations, where)
        write(weights_yaml(fitted))
    if as_json:
        print_json({"out": str(out), "weights": fitted})
    else:
        print(f"Wrote weights for {', '.join(fitted)} to {out}")
