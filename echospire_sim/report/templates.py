"""The files in `page/`."""

import json
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from echospire_sim import formatting

_PACKAGE = "echospire_sim.report"


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def _inline_json(value: object) -> Markup:
    """With no `<`, nothing in it can end its script element."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return Markup(text.replace("<", "\\u003c"))


def _asset(name: str) -> Markup:
    return Markup((files(_PACKAGE) / "page" / name).read_text("utf-8"))


def _plotly_script() -> Markup:
    return Markup((files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8"))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(_PACKAGE, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"asset": _asset, "plotly_script": _plotly_script, "marks": formatting.MARKS}
    environment.globals["meanings"] = formatting.MEANINGS
    environment.filters |= {
        "inline_json": _inline_json,
        "counted": formatting.counted,
        "percent": formatting.percent,
        "rate": formatting.rate,
        "points": formatting.points,
        "band": formatting.band,
        "side": formatting.side,
    }
    return environment
