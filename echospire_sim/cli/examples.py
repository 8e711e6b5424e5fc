"""`examples`."""

from pathlib import Path
from typing import Annotated

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import print_json, print_text
from echospire_sim.errors import InputError

app = typer.Typer()

_FOLDERS = ("experiments", "examples", "notebooks")
_PACKAGE = Path(__file__).parents[1]


@app.command()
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
