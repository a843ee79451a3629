"""A page on which one line of text is typed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import pygame

from gesture_solitaire.errors import UserError
from gesture_solitaire.table.inputs import Key
from gesture_solitaire.table.widgets import Tone
from gesture_solitaire.ui.setup.form import CANCEL, Form
from gesture_solitaire.ui.setup.page import Page
from gesture_solitaire.ui.window import Typed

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


class Entry(Form):
    def __init__(self, question: Question, accept: Callable[[str], None], text: str = "") -> None:
        """`accept` is given the text, and raises UserError to ask for a better one."""
        super().__init__()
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
            case Key("ctrl+v"):
                self.act("paste")
            case _:
                super().handle(message)

    def act(self, action: str) -> None:
        if action == "paste":
            with suppress(pygame.error):
                self._edit(self.text + " ".join(pygame.scrap.get_text().split()))
            return
        try:
            if action != CANCEL:
                self._accept(self.text)
            self.answer = action
        except UserError as error:
            self._problem = str(error)

    def compose(self, page: Page) -> None:
        question = self._question
        page.heading(question.title, question.detail)
        page.field(question.disguise(self.text), question.example, page.box(0.7, 1.6, 7.2, 0.7))
        page.button("Paste", "paste", page.box(8.02, 1.6, 1.28, 0.7))
        page.write(self._problem, page.box(0.7, 2.4, 8.6, 0.55), 0.19, Tone.BAD)
        for row, note in enumerate(question.notes):
            page.write(note, page.box(0.7, 3.1 + 0.42 * row, 8.6, 0.35), 0.19, Tone.QUIET, align=0)
        back, forward = page.columns(page.box(2.4, 5.3, 5.2, 0.7), 2)
        page.button("Back", CANCEL, back)
        page.button(question.verb, "accept", forward, primary=True, enabled=bool(self.text.strip()))

    def _edit(self, text: str) -> None:
        self.text, self._problem, self._focused = text[:LONGEST], "", None
        self._lay_out(self.page.size)
