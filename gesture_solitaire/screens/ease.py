"""The choices for a player to whom a fist, a mouse or small print comes hard. Resting always works here."""

from dataclasses import replace
from functools import partial
from typing import Any

from gesture_solitaire.saved.settings import EASE, Settings
from gesture_solitaire.screens.form import CANCEL, Form
from gesture_solitaire.table.options import place_option
from gesture_solitaire.table.wording import TRIGGER_WORDS
from gesture_solitaire.ui.form_page import FormPage
from gesture_solitaire.widgets.sheet import GAP, Tone

OPTIONS = {name: option for name, option in Settings.options().items() if option.section == EASE}


class EaseForm(Form):
    takes_rest = True

    def compose(self, page: FormPage) -> None:
        store = self.app.store
        page.heading(EASE, "Choose what picks up a card. Resting on any button here presses it.")
        page.write(
            TRIGGER_WORDS[store.settings.trigger].summary, page.box(0.4, 2.15, 9.2, 0.4), 0.19, Tone.GOOD
        )
        rows = len(OPTIONS) // 2  # the trigger has a row of its own, and the others go in pairs
        bands = (page.box(0.4, 2.7 + 2.52 * row / rows, 9.2, 2.52 / rows - GAP) for row in range(rows))
        cells = (cell for band in bands for cell in band.columns(2, 1.2 * page.unit_px))
        for name, option in OPTIONS.items():
            box = page.box(0.4, 1.25, 9.2, 0.85) if name == "trigger" else next(cells)
            place_option(page, box, option, getattr(store.settings, name), partial(self._change, name))
        page.buttons(page.box(3.2, 5.3, 3.6, 0.7), self.exit_button("Done", CANCEL, primary=True))

    def _change(self, name: str, value: Any) -> None:
        self.app.store.save_settings(replace(self.app.store.settings, **{name: value}))
