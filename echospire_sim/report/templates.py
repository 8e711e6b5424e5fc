"""The files in `page/`."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from echospire_sim import formatting

_PACKAGE = "echospire_sim.report"


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def _asset(name: str, package: str = _PACKAGE, folder: str = "page") -> Markup:
    return Markup((files(package) / folder / name).read_text("utf-8"))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(_PACKAGE, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"asset": _asset, "marks": formatting.MARKS, "meanings": formatting.MEANINGS}
    # For `tojson`, which escapes all that could end a script element.
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":"), "allow_nan": False}
    environment.filters |= {
        "counted": formatting.counted,
        "percent": formatting.percent,
        "rate": formatting.rate,
        "points": formatting.points,
        "band": formatting.band,
        "side": formatting.side,
    }
    return environment
