"""`wellposed learn`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from wellposed_cli import options
from wellposed_cli.exits import BadInput, warn


def learn(
    learner: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Who is learning. They are added if new. Leave it out with a learner's own token.",
        ),
    ] = None,
    lang: Annotated[
        Literal["en", "zh"] | None, Option(help="The learner's language, from now on.")
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            file_okay=False,
            help="Where lessons are saved: by default `lessons`, in `--data` or else here.",
        ),
    ] = None,
    videos: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            envvar="WELLPOSED_VIDEOS",
            exists=True,
            file_okay=False,
            help="What `wellposed videos` wrote. A server has its own.",
        ),
    ] = None,
    server: options.Server = None,
    data: options.Data = None,
) -> None:
    """Learn to solve equations, from one step to systems, at your own pace.

    A few questions find where to start. Each topic then has a lesson, practice with hints, and a
    classmate to explain it to. Stop whenever you like: the same command goes on from there.

    Try: `wellposed learn --learner mia --data school`
    """
    from wellposed_cli import connect, learners
    from wellposed_cli.learning import folder, journey
    from wellposed_cli.learning.calls import Tutor
    from wellposed_cli.learning.screen import Screen
    from wellposed_cli.learning.sitting import Sitting
    from wellposed_cli.learning.wording import Words
    from wellposed_tutor.path.lessons.videos.settings import VideoSettings
    from wellposed_tutor.settings import TutorSettings

    if not (data or connect.addresses(server).tutor):
        raise BadInput("progress needs somewhere to be kept: give --data DIR, or --server")
    settings = TutorSettings(videos=VideoSettings(videos))
    with connect.connect(("tutor", "generator"), server, data, settings) as client:
        tutor = Tutor(client, learners.headers(client, learner, lang))
        # A learner's token cannot read their profile, but their own dashboard has what we need.
        own = tutor.dashboard().dashboard
        if lang and lang != own.language:
            warn("--lang is left aside: a learner's own token cannot change their language")
        place = (out or (data or Path()) / "lessons") / folder.name_for(
            learner or own.child or "me"
        )
        sitting = Sitting(tutor, Screen(own.language), Words(own.language), folder.Folder(place))
        journey.run(sitting, own.child or learner or "")
