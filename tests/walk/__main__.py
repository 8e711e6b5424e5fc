"""`python -m walk [HOLDER or TRIGGER]...` plays every case, or those of some places, and lists the wrong ones."""

import sys
from collections import Counter

from walk.cases import PLACES
from walk.verdicts import judge

counts, refused = Counter(), {}
for place in PLACES:
    if sys.argv[1:] and not set(sys.argv[1:]) & set(place):
        continue
    # A batch that holds a refused case is loaded twice, so those that the last holder refused go apart.
    doubtful = refused.get(place.when, [])
    verdicts = [*judge(place, [effect for effect in place.effects if effect not in doubtful]), *judge(place, doubtful)]
    refused[place.when] = [verdict.effect for verdict in verdicts if verdict.refused]
    counts.update(verdict.word for verdict in verdicts)
    for verdict in verdicts:
        if verdict.word in ("silent", "falsely warned"):
            print(verdict, flush=True)
print(dict(counts))
sys.exit(bool(counts["silent"] or counts["falsely warned"]))
