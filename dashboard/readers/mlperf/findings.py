"""What the official checker said about a submission. A browser tab stores these, so they validate themselves."""

from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from dashboard.results.text import counted, printable

_LONGEST_TEXT = 600


def _shortened(text: str) -> str:
    line = printable(text[: 2 * _LONGEST_TEXT])
    return line if len(line) <= _LONGEST_TEXT else line[: _LONGEST_TEXT - 1] + "…"


Sentence = Annotated[str, AfterValidator(_shortened)]
_Count = Annotated[int, Field(ge=0, lt=2**31)]


class Case(NamedTuple):
    path: Sentence  # from the submission's folder; empty for the whole of it
    message: Sentence

    @property
    def place(self) -> str:
        """The path, unless the message says as much."""
        folder, _, name = self.path.rpartition("/")
        return "" if folder in self.message and name in self.message else self.path


class BrokenRule(BaseModel):
    """One rule, and the places that break it."""

    model_config = ConfigDict(frozen=True)

    severity: Literal["error", "warning"]
    rule: Sentence
    title: Sentence
    section: Sentence = ""
    fix: Sentence = ""
    cases: tuple[Case, ...]
    unlisted: _Count = 0  # further cases, left out to keep a tab's storage small

    @property
    def count(self) -> int:
        return len(self.cases) + self.unlisted

    @property
    def reference(self) -> str:
        return ", ".join(filter(None, (f"rule {self.rule}", self.section)))

    def abridged(self, most: int) -> "BrokenRule":
        return self.model_copy(update={"cases": self.cases[:most], "unlisted": max(0, self.count - most)})


class Span(NamedTuple):
    """What a curve's regions are computed from."""

    c_max: _Count
    c_min: _Count
    c_min_declared: bool = False


class CheckerReport(BaseModel):
    """One run of the checker: errors first."""

    model_config = ConfigDict(frozen=True)

    checker_version: Sentence
    findings: tuple[BrokenRule, ...]
    span: Span | None = None  # for one curve's check, if its files declare a C_max

    def count(self, severity: str) -> int:
        return sum(finding.count for finding in self.findings if finding.severity == severity)

    @property
    def summary(self) -> str:
        errors, warnings = (
            counted(count, severity) if (count := self.count(severity)) else f"no {severity}s"
            for severity in ("error", "warning")
        )
        return f"The official checker found {errors} and {warnings}."
