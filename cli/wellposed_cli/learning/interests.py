"""Asks what the learner likes."""

from wellposed_cli.learning import hearing, views
from wellposed_cli.learning.sitting import Ask, Sitting


def choose(sitting: Sitting, ask: Ask) -> None:
    """Skipping the question keeps their choice, which at first is none."""
    words, found = sitting.words, sitting.tutor.interests()
    titles = [each.title for each in found.offered]
    rows = [
        f"{each.title}  ✓ {words('interests.liked')}" if each.name in found.chosen else each.title
        for each in found.offered
    ]

    def offer(lead: str = "interests.ask") -> None:
        sitting.screen.say(words(lead), *views.numbered(rows), words("interests.how"))

    offer()
    while (line := ask(offer)) is not None and not hearing.is_reply(line, "none"):
        if places := hearing.picks(line, titles):
            sitting.tutor.set_interests(found.offered[place].name for place in places)
            sitting.tell("interests.chosen", titles=words.listed([titles[p] for p in places]))
            return
        if found.asked and hearing.is_reply(line, "done"):
            return
        offer("interests.unknown")
    if line is not None or not sitting.tutor.interests().asked:
        sitting.tutor.set_interests([])
        sitting.tell("interests.none")
