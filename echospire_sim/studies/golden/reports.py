"""The golden gate's verdict, for a person and for CI."""

import re
from xml.etree import ElementTree

from echospire_sim.formatting import listed
from echospire_sim.studies.golden.baselines import FORMAT
from echospire_sim.studies.golden.differences import BaselineDifference
from echospire_sim.studies.golden.gate import GoldenVerdict

# Of the runs, and again of the probes.
MOST_SHOWN = 3
MOST_ENTRIES = 20
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _heading(difference: BaselineDifference) -> str:
    if difference.is_probe:
        return f"The probe {difference.run} first differs in '{difference.place}'"
    if not difference.seed:
        return difference.run
    facts = [f"seed {difference.seed}", difference.quest, difference.difficulty]
    facts += [f"tier {difference.tier}"] * (difference.tier != 1)
    turn = f", turn {difference.turn}" if difference.turn else ""
    return f"{difference.run} ({', '.join(filter(None, facts))}) first differs at {difference.place}{turn}"


def _difference_text(difference: BaselineDifference) -> str:
    lines = [f"          {line}" for line in difference.context]
    return "\n".join(
        [f"{_heading(difference)}:", *lines, f"  before: {difference.before}", f"  after:  {difference.after}"]
    )


def _causes(verdict: GoldenVerdict) -> str:
    causes = [
        f"content ({listed(verdict.changed_entries, MOST_ENTRIES)})" if name == "content" else name
        for name in verdict.changed
    ]
    return f"Changed since the baselines: {'; '.join(causes) or 'nothing, so a baseline was edited or play varies'}."


def _notes(verdict: GoldenVerdict) -> list[str]:
    notes = [_causes(verdict)] * bool(verdict.changed or verdict.differences)
    if verdict.differences and "engine" in verdict.changed:
        blame = "some of these differences may be" if verdict.changed_entries else "the content has not, so these are"
        notes.append(f"The engine has changed since the baselines were made, and {blame} EchoSpire's doing.")
    if verdict.unprobed:
        notes.append(f"New, and so not probed yet: {listed(verdict.unprobed, MOST_ENTRIES)}.")
    if verdict.format < FORMAT:
        notes.append(f"These baselines are in format {verdict.format}, which has no probes and so misses many edits.")
    return notes


def verdict_text(verdict: GoldenVerdict, update: str, edited: bool) -> str:
    """`update` is the command that accepts the content, and `edited` says that options changed it first."""
    command = f"{'keep the edits with `content apply`, then ' * edited}run: {update}"
    if verdict.passed:
        probes = f" and {len(verdict.probes)} probes" * bool(verdict.probes)
        advice = [f"To bring the baselines up to date, {command}"] * bool(notes := _notes(verdict))
        return "\n".join([f"All {len(verdict.runs)} golden runs{probes} match their baselines.", *notes, *advice])
    runs = [difference for difference in verdict.differences if not difference.is_probe]
    probes_moved = [difference for difference in verdict.differences if difference.is_probe]
    # An edited entry's own probe says most about the edit.
    probes_moved.sort(key=lambda difference: difference.run not in verdict.changed_entries)
    shown = runs[:MOST_SHOWN] + probes_moved[:MOST_SHOWN]
    counts = f"{len(runs)} of {len(verdict.runs)} golden runs"
    counts += f" and {len(probes_moved)} of {len(verdict.probes)} probes" * bool(verdict.probes)
    ending = f"{counts} differ." + f" {len(shown)} are shown above." * (len(shown) < len(verdict.differences))
    return "\n\n".join(
        [*map(_difference_text, shown), "\n".join([ending, *_notes(verdict), f"If that is meant, {command}"])]
    )


def junit_xml(verdict: GoldenVerdict) -> str:
    failures = {difference.run: difference for difference in verdict.differences}
    names = list(dict.fromkeys([*verdict.runs, *verdict.probes, *failures]))
    suite = ElementTree.Element("testsuite", name="golden", tests=str(len(names)), failures=str(len(failures)))
    for name in names:
        case = ElementTree.SubElement(suite, "testcase", classname="golden", name=name)
        if name in failures:
            failure = ElementTree.SubElement(case, "failure", message=_heading(failures[name]))
            failure.text = "\n".join([_difference_text(failures[name]), *_notes(verdict)])
    ElementTree.indent(suite)
    # A damaged baseline may hold characters that XML has no way to write.
    return _NOT_XML.sub("?", ElementTree.tostring(suite, encoding="unicode", xml_declaration=True)) + "\n"
