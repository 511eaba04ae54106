"""`wellposed videos`."""

import sys
from itertools import product
from pathlib import Path
from typing import Annotated, Literal

from typer import Exit, Option

from wellposed_cli import options
from wellposed_cli.exits import MATHEMATICS_SAYS_NO, BadInput


def videos(
    out: Annotated[Path, Option(metavar="DIR", file_okay=False, help="The folder to write to.")],
    atom: Annotated[
        list[str] | None, Option(metavar="ID", help="Only this atom. It may repeat.")
    ] = None,
    lang: Annotated[Literal["en", "zh"] | None, Option(help="Only this language.")] = None,
    server: options.Server = None,
) -> None:
    """Render the standard lessons' captioned videos, for `serve --videos DIR`.

    The verifier works every example again first. If one fails, it writes nothing and exits with 1.
    """
    from wellposed_assembler.formats.exports import notations
    from wellposed_cli import files
    from wellposed_cli.connect import connect
    from wellposed_tutor.languages import LANGUAGES
    from wellposed_tutor.path.lessons import content
    from wellposed_tutor.path.lessons.videos import confirming, manifest
    from wellposed_tutor.path.lessons.videos.script import script
    from wellposed_tutor.path.lessons.worked import NotVerified

    known = content.atom_ids()
    atoms = list(dict.fromkeys(each.removeprefix("atoms/") for each in atom or known))
    if unknown := [each for each in atoms if each not in known]:
        raise BadInput(f"there is no atom {unknown[0]!r}. The atoms are: {', '.join(known)}")
    languages = [lang] if lang else LANGUAGES
    try:
        from wellposed_tutor.path.lessons.videos import encoding, slides
    except ImportError as error:
        message = f"videos need Typst and PyAV ({error}): pip install 'wellposed[video]'"
        raise BadInput(message) from None
    try:
        for language in languages:
            slides.fonts_for(language)
    except slides.FontMissing as error:
        raise BadInput(f"{error}. For English alone, give --lang en") from None
    files.check_writable(out)

    scripts = [script(*each) for each in product(atoms, content.EXPLANATIONS, languages)]
    try:
        with connect(("verifier",), server, None) as client:
            confirming.confirm((each for told in scripts for each in told.statements), client)
    except NotVerified as error:
        print(f"error: {error}", file=sys.stderr)
        raise Exit(MATHEMATICS_SAYS_NO) from None

    for told in scripts:
        pictures = slides.draw(told, notations.typst)
        video = encoding.mp4(pictures, [scene.seconds for scene in told.scenes])
        # A video must not stand beside the captions of an earlier one.
        with files.Drafts() as drafts:
            for name, data in manifest.files_of(told, video).items():
                drafts.write(out / name, data)
            drafts.commit()
        size = f"{told.seconds} s, {round(len(video) / 1000)} kB"
        print(f"Wrote {out / manifest.video_name(told)} ({size})", flush=True)
