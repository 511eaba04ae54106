"""What parents are told, as data: a file for each language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from wellposed_tutor import packaged
from wellposed_tutor.guard import Gate, Screened, figures


@dataclass(frozen=True)
class Sentence:
    key: str
    values: Mapping[str, int | Screened] = field(default_factory=dict)


def load(language: str) -> Mapping[str, Any]:
    return packaged.toml(__package__, language)


@dataclass(frozen=True)
class Words:
    """One language's wording, about one child."""

    language: str
    display_name: str
    past: bool = False
    """Whether the week is over."""
    polish: Mapping[str, str] = field(default_factory=dict)
    """A model's wording, by the wording that it replaces."""

    def of(self, key: str, **values: int | Screened) -> Screened:
        return self.say(Sentence(key, values))

    def say(self, sentence: Sentence) -> Screened:
        name, own = Gate.label(self.display_name), self.template(sentence)
        always = {
            "Name": name if name.text else self._prose("unnamed.first"),
            "name": name if name.text else self._prose("unnamed.later"),
            "when": self._prose("when.past" if self.past else "when.now"),
        }
        return figures.filled(self.polish.get(own, own), {**always, **sentence.values})

    def template(self, sentence: Sentence) -> str:
        found = self._entry(sentence.key)
        if isinstance(found, dict):
            found = found["one" if sentence.values["count"] == 1 else "many"]
        return str(found)

    def has(self, key: str) -> bool:
        section, _, name = key.partition(".")
        return name in load(self.language)[section]

    def week(self, monday: date) -> Screened:
        first, last = (self._date(day) for day in (monday, monday + timedelta(days=6)))
        return self.of("calendar.week", first=first, last=last)

    def weekday(self, number: int) -> Screened:
        return Gate.prose(self._entry("calendar.weekdays")[number])

    def _date(self, day: date) -> Screened:
        month = Gate.prose(self._entry("calendar.months")[day.month - 1])
        return self.of("calendar.date", day=day.day, month=month, month_number=day.month)

    def _prose(self, key: str) -> Screened:
        return Gate.prose(self._entry(key))

    def _entry(self, key: str) -> Any:
        section, _, name = key.partition(".")
        return load(self.language)[section][name]
