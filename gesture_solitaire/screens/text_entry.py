"""A page on which one line of text is typed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import pygame

from gesture_solitaire.app.app import App
from gesture_solitaire.errors import UserError
from gesture_solitaire.screens.form import CANCEL, Form
from gesture_solitaire.table.inputs import Key
from gesture_solitaire.ui.form_page import FormPage
from gesture_solitaire.ui.window import Typed
from gesture_solitaire.widgets.sheet import Button, Tone

LONGEST = 2000


@dataclass(frozen=True)
class Question:
    title: str
    detail: str
    example: str
    verb: str
    notes: tuple[str, ...] = ()
    disguise: Callable[[str], str] = str
    """What is shown in place of the text."""


class TextEntry(Form):
    def __init__(self, app: App, question: Question, accept: Callable[[str], None], text: str = "") -> None:
        """`accept` is given the text, and raises UserError to ask for a better one."""
        super().__init__(app)
        self.text = text
        self._question = question
        self._accept = accept
        self._problem = ""

    def handle(self, message: object) -> None:
        match message:
            case Typed(text):
                self._edit(self.text + text)
            case Key("backspace"):
                self._edit(self.text[:-1])
            case Key("ctrl+backspace" | "ctrl+u"):
                self._edit("")
            case Key("space"):  # it is text here, and presses no button
                return
        super().handle(message)

    def compose(self, page: FormPage) -> None:
        question, field = self._question, page.box(0.7, 1.6, 7.2, 0.7)
        page.heading(question.title, question.detail)
        page.plate(field)
        inside = field.grown(-0.15 * page.unit_px)
        page.write(f"{question.disguise(self.text)[-60:]}|", inside, 0.26, align=0)
        if not self.text:
            page.write(question.example, inside.moved(0.12 * page.unit_px, 0), 0.2, Tone.QUIET, align=0)
        page.buttons(page.box(8.02, 1.6, 1.28, 0.7), Button("Paste", self._paste, shortcuts=("ctrl+v",)))
        page.write(self._problem, page.box(0.7, 2.4, 8.6, 0.55), 0.19, Tone.BAD)
        for row, note in enumerate(question.notes):
            page.write(note, page.box(0.7, 3.1 + 0.42 * row, 8.6, 0.35), 0.19, Tone.QUIET, align=0)
        page.buttons(
            page.box(2.4, 5.3, 5.2, 0.7),
            self.exit_button("Back", CANCEL),
            Button(question.verb, self._submit, primary=True, enabled=bool(self.text.strip())),
        )

    def _paste(self) -> None:
        with suppress(pygame.error):
            self._edit(self.text + " ".join(pygame.scrap.get_text().split()))

    def _submit(self) -> None:
        try:
            self._accept(self.text)
            self.finish("accept")
        except UserError as error:
            self._problem = str(error)

    def _edit(self, text: str) -> None:
        self.text, self._problem = text[:LONGEST], ""
        self.controller.drop_focus()
