"""The fenced blocks of the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [
    str(page.relative_to(ROOT)) for page in [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *ROOT.glob("docs/*.md")]
]


def blocks(page, *languages):
    """Each with its language, in the page's order."""
    found = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [(language, text) for language, text in found if language in languages]
