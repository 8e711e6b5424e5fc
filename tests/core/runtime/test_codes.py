from echospire_sim.core.compiler import linking
from echospire_sim.core.jit import kernel
from echospire_sim.core.runtime.codes import CodeSet
from echospire_sim.core.vocabulary import Verb

ADJACENT = CodeSet(*list(Verb)[3:6])
SCATTERED = CodeSet(Verb.CHOOSE, Verb.BLOCK, Verb.MOVE)


@kernel
def memberships(code: int) -> int:
    return (code in ADJACENT) + 2 * (code in SCATTERED) + 4 * (code not in SCATTERED)


def test_a_compiled_set_holds_its_members_and_nothing_else():
    compiled, _ = linking.load(linking.build(memberships))
    # A shift of 64 or more wraps round on most processors.
    codes = range(-130, 130)
    assert [*map(compiled, codes)] == [*map(memberships, codes)]
    assert {code for code in codes if compiled(code) & 2} == set(SCATTERED)
