"""The golden gate's verdict, for a person and for CI."""

import re
from xml.etree import ElementTree

from echospire_sim.studies.golden import Difference, Verdict

MOST_SHOWN = 5
MOST_ENTRIES = 20
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _difference_text(difference: Difference) -> str:
    turn = f", turn {difference.turn}" if difference.turn else ""
    where = f" (seed {difference.seed}) first differs at {difference.place}{turn}" if difference.seed else ""
    lines = [f"          {line}" for line in difference.context]
    return "\n".join(
        [f"{difference.run}{where}:", *lines, f"  before: {difference.before}", f"  after:  {difference.after}"]
    )


def _causes(verdict: Verdict) -> str:
    entries = verdict.changed_entries
    unlisted = len(entries) - MOST_ENTRIES
    listed = ", ".join(entries[:MOST_ENTRIES]) + f" and {unlisted} more" * (unlisted > 0)
    causes = [f"content ({listed})" if name == "content" else name for name in verdict.changed]
    return f"Changed since the baselines: {'; '.join(causes) or 'nothing, so a baseline was edited or play varies'}."


def verdict_text(verdict: Verdict, update: str, edited: bool) -> str:
    """`update` is the command that accepts the content, and `edited` says that options changed it first."""
    if verdict.passed:
        return f"All {len(verdict.runs)} golden runs match their baselines."
    count = len(verdict.differences)
    shown = f" The first {MOST_SHOWN} are above." * (count > MOST_SHOWN)
    ending = f"{count} of {len(verdict.runs)} golden runs differ.{shown}\n{_causes(verdict)}"
    advice = f"If that is meant, {'keep the edits with `content apply`, then ' * edited}run: {update}"
    return "\n\n".join([*map(_difference_text, verdict.differences[:MOST_SHOWN]), f"{ending}\n{advice}"])


def junit_xml(verdict: Verdict) -> str:
    failures = {difference.run: difference for difference in verdict.differences}
    names = list(dict.fromkeys([*verdict.runs, *failures]))
    suite = ElementTree.Element("testsuite", name="golden", tests=str(len(names)), failures=str(len(failures)))
    for name in names:
        case = ElementTree.SubElement(suite, "testcase", classname="golden", name=name)
        if name in failures:
            text = _difference_text(failures[name])
            failure = ElementTree.SubElement(case, "failure", message=text.splitlines()[0].rstrip(":"))
            failure.text = f"{text}\n{_causes(verdict)}"
    ElementTree.indent(suite)
    # A damaged baseline may hold characters that XML has no way to write.
    return _NOT_XML.sub("?", ElementTree.tostring(suite, encoding="unicode", xml_declaration=True)) + "\n"
