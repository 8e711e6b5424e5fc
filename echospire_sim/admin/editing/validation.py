"""The faults and warnings of the record being edited: each at its field, and a summary that stays in view."""

from collections.abc import Sequence

from echospire_sim.admin import widgets
from echospire_sim.admin.editing.record_links import fault_line, located
from echospire_sim.admin.forms.form import RecordForm
from echospire_sim.admin.page import PageContext
from echospire_sim.api.errors import RefusedError
from echospire_sim.api.models.common import FieldFault
from echospire_sim.api.models.records import RecordKey
from echospire_sim.formatting import counted

_MOST_ELSEWHERE = 5


class ValidationMessages:
    def __init__(self, page: PageContext, key: RecordKey) -> None:
        self._page, self._key = page, key
        self._summary = widgets.stack().classes("tight fault").props("role=alert")

    def show_faults(self, form: RecordForm, error: RefusedError) -> None:
        self._show(form, error.fields, as_warnings=False)
        with self._summary:
            for problem in () if error.fields else error.problems:
                widgets.text(problem)

    def show_warnings(self, form: RecordForm, warnings: Sequence[FieldFault]) -> None:
        self._show(form, warnings, as_warnings=True)

    def _show(self, form: RecordForm, messages: Sequence[FieldFault], as_warnings: bool) -> None:
        here = [(located(each)[1], each.message) for each in messages if located(each)[0] == self._key]
        elsewhere = [each for each in messages if located(each)[0] != self._key]
        form.show_faults(here, as_warnings)
        opening, what = ("Part of it can do nothing", "warning") if as_warnings else ("Cannot be saved", "fault")
        with self._summary.clear().classes(**{"add" if as_warnings else "remove": "warning"}):
            if here:
                widgets.text(f"{opening}: {counted(len(here), what)}, marked below.")
            if elsewhere:
                opening = "Your edits cause" if as_warnings else "Cannot be saved, since it would cause"
                widgets.text(f"{opening} {counted(len(elsewhere), what)} elsewhere.")
            for each in elsewhere[:_MOST_ELSEWHERE]:
                fault_line(self._page, each)
