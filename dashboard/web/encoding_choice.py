"""After an upload that is not in Unicode: how it was read, and a way to have it read again in another encoding."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import dash_bootstrap_components as dbc
import orjson
from dash import html
from pydantic import BaseModel

from dashboard.readers.mlperf.findings import Sentence
from dashboard.readers.tables.code_pages import CODE_PAGES, Encodings
from dashboard.results.text import counted, name_key
from dashboard.web.components.parts import attrs, hint
from dashboard.web.markup import Children

_MOST_FILES, _MOST_CORRECTIONS = 10, 1000
_KNOWN_NAMES, _LONGEST_NAMES = "/names", 100_000  # no file's name starts with a slash


class _FileReadings(BaseModel):
    name: str
    readings: list[tuple[Sentence, Sentence]]  # each encoding with what it gives, the one in use first


class EncodingChoice(BaseModel):
    """Comes with an upload's answer, as `encodings`."""

    upload: Sentence  # the same each time that these files are sent
    is_answer: bool
    files: list[_FileReadings]
    others: int = 0
    corrections: list[tuple[Sentence, Sentence]] = []

    def corrected(self, content: Any) -> Any:
        """A store without the garbled names that an earlier upload of these files left, so that none is doubled."""
        text = orjson.dumps(content)
        for pair in self.corrections[:_MOST_CORRECTIONS]:
            old, new = (orjson.dumps(name).removesuffix(b'"') for name in pair)
            text = text.replace(old + b'"', new + b'"').replace(old + b" (", new + b" (")
        return orjson.loads(text)


def chosen_encodings(fields: Mapping[str, str]) -> Encodings:
    """From an upload's fields: those of the form, named after the files, and what `assets/files.js` adds."""
    stated = {name: encoding for name, encoding in fields.items() if encoding in CODE_PAGES}
    return Encodings(stated, name_key(fields.get(_KNOWN_NAMES, "")[:_LONGEST_NAMES]))


def encoding_choice(encodings: Encodings) -> dict[str, Any]:
    """What an upload's answer gains."""
    if not (files := list(encodings.files.values())):
        return {}
    choice = EncodingChoice(
        upload=hashlib.sha256(files[0].content).hexdigest()[:12],
        is_answer=bool(encodings.stated),
        files=[_FileReadings(name=one.name, readings=list(one.readings().items())) for one in files[:_MOST_FILES]],
        others=len(files[_MOST_FILES:]),
        corrections=[pair for one in files[:_MOST_FILES] if one.stated for pair in one.corrections()][
            :_MOST_CORRECTIONS
        ],
    )
    return {"encodings": choice.model_dump()}


def encoding_form(choice: EncodingChoice | None, store: str, but: Collection[str] = ()) -> Children:
    """`assets/files.js` sends the files again, with its fields."""
    if choice is None or not (files := [file for file in choice.files if file.name not in but]):
        return None
    fields = [
        html.Label([html.Span([html.Strong(file.name), " was read as"]), encoding_select(file.name, file.readings)])
        for file in files
    ]
    more = f" That holds for {counted(choice.others, 'more file')} too: add {_MOST_FILES} at a time to see each."
    guessed = "" if choice.is_answer else "The encoding of a file that is not UTF-8 has to be guessed. "
    parts = [
        hint(f"{guessed}If these letters are wrong, choose the right ones.{more if choice.others else ''}"),
        *fields,
        html.Button(
            "Read again",
            type="button",
            className="button",
            **attrs(data_read_again=store),
        ),
    ]
    # Under another ID the form is built afresh, and keeps nothing that was chosen for other files.
    form_id = f"encodings-{store}-{hashlib.sha256(ascii(choice).encode()).hexdigest()[:12]}"
    return html.Form(parts, id=form_id, className="encoding-choice", disable_n_clicks=True)


def encoding_select(name: str, readings: Sequence[tuple[str, str]]) -> Children:
    # Isolated, so that Hebrew or Arabic does not reorder the label.
    options = [
        {"label": f"\u2068{text}\u2069 ({CODE_PAGES.get(encoding, encoding)})", "value": encoding}
        for encoding, text in readings
    ]
    box: Children = dbc.Select(options, next((one for one, _ in readings), None), name=name)
    return box
