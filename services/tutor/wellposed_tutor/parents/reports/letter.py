"""A shared week as a letter to a parent."""

from collections.abc import Mapping
from dataclasses import dataclass

from wellposed_tutor import packaged
from wellposed_tutor.guard import Gate
from wellposed_tutor.parents import story
from wellposed_tutor.parents.sharing import Shared
from wellposed_tutor.parents.wording import Sentence, Words


@dataclass(frozen=True)
class Letter:
    language: str
    subject: str
    greeting: str
    headline: str
    sections: Mapping[str, list[str]]
    footer: str

    @property
    def text(self) -> str:
        lists = (
            "\n".join([heading, *(f"- {line}" for line in lines)])
            for heading, lines in self.sections.items()
        )
        return "\n\n".join([self.greeting, self.headline, *lists, self.footer]) + "\n"

    @property
    def html(self) -> str:
        page = packaged.template("wellposed_tutor.parents", "templates/report.html")
        return page.render(letter=self)


def write(view: Shared, words: Words, parent_name: str) -> Letter:
    headline, sections = outline(view, words)
    parent = Gate.label(parent_name)
    return Letter(
        words.language,
        words.of("report.subject", week=words.week(view.monday)).text,
        words.of("report.greeting" if parent.text else "report.hello", parent=parent).text,
        words.say(headline).text,
        {
            words.of(f"report.{heading}").text: [words.say(each).text for each in sentences]
            for heading, sentences in sections.items()
        },
        words.of("report.chooses").text,
    )


def outline(view: Shared, words: Words) -> tuple[Sentence, dict[str, list[Sentence]]]:
    told = story.tell(view, words)
    learned, effort = list(told.learned), []
    if story.position(view)["count"] and told.headline.key != "headline.so_far":
        learned.append(Sentence("facts.position", story.position(view)))
    if view.time:
        minutes = sum(view.time.days)
        effort.append(Sentence("facts.time" if minutes else "facts.no_time", {"count": minutes}))
        if view.time.streak > 1:
            effort.append(Sentence("facts.streak", {"count": view.time.streak}))
    if (scores := view.scores) and scores.questions:
        effort.append(Sentence("facts.scores", {"right": scores.right, "count": scores.questions}))
    sections = {
        "learned": learned,
        "effort": effort + told.gains,
        "blind": told.blind_spots or ([Sentence("blind.none")] if learned else []),
        "next": told.next,
    }
    return told.headline, {heading: lines for heading, lines in sections.items() if lines}
