"""The lessons' videos: their scripts, the command, and GetLessonVideo."""

import io
import re
import shutil
import sys
from dataclasses import replace
from itertools import accumulate, pairwise, product
from types import SimpleNamespace

import av
import numpy as np
import pytest
import typer

from support import programs
from support.browser import PHONE, chromium
from support.school import School
from wellposed.client import Addresses, Client, WellposedError
from wellposed.v1 import lesson_pb2 as pb
from wellposed.v1.hint_pb2 import OpenDialogueRequest
from wellposed_assembler.formats.exports import notations
from wellposed_cli.commands.videos import videos
from wellposed_cli.exits import BadInput
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import SERVICES, Settings
from wellposed_tutor.guard import Gate, seal
from wellposed_tutor.guard.lessons import videos as guard
from wellposed_tutor.guard.passes import Unscreened
from wellposed_tutor.languages import LANGUAGES
from wellposed_tutor.path import atoms
from wellposed_tutor.path.lessons import content, standard, worked
from wellposed_tutor.path.lessons import videos as package
from wellposed_tutor.path.lessons.videos import encoding, manifest, scenes, settings, slides, terms
from wellposed_tutor.path.lessons.videos.script import script
from wellposed_tutor.settings import TutorSettings

FIRST = "one-step-add"
NAME = f"{FIRST}.first.en"
OWN = "https://videos.example.org/a?b=1"
PALE_BLUE, PALE_ORANGE = (0xD6, 0xE5, 0xFF), (0xFF, 0xE2, 0xB3)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, private_address):
    out = tmp_path_factory.mktemp("videos") / "new"
    programs.wellposed("videos", "--out", out, "--atom", FIRST, "--server", private_address)
    return out


@pytest.fixture(scope="module")
def showing(folder):
    """Its Chinese videos are the operator's own."""
    found = settings.VideoSettings(folder, {(FIRST, "zh"): OWN, ("two-step", "zh"): OWN})
    host = Settings(SERVICES, Addresses(), tutor=TutorSettings(videos=found))
    with embedded(host) as address, Client(address) as client:
        yield School(client)


def watch(school, learner, atom=FIRST, **fields):
    request = pb.GetLessonVideoRequest(atom=f"atoms/{atom}", **fields)
    acting = [("wellposed-act-as", f"learner/{learner.subject}")]
    return school.client.lessons.GetLessonVideo(request, metadata=acting)


def refusal(*arguments, **fields):
    with pytest.raises(WellposedError) as refused:
        watch(*arguments, **fields)
    return refused.value


def cues(text):
    found = re.findall(r"(\d\d):(\d\d)\.000 --> (\d\d):(\d\d)\.000\n((?:.+\n)+)", text)
    return [(60 * int(m) + int(s), 60 * int(n) + int(t), said) for m, s, n, t, said in found]


def said(*named):
    return [scenes.plain(scene.caption) for scene in script(*named).scenes]


def test_every_atom_has_scripts_that_show_the_verifiers_lines_in_order():
    for named in product([a.id for a in atoms.load()], content.EXPLANATIONS, LANGUAGES):
        told = script(*named)
        examples = [e for e in standard.lesson(*named).examples if e.statement in told.statements]
        verified = [s.line[-1] for e in examples for s in e.steps if s.line[-1].mathml]
        drawn = []
        for scene in told.scenes:
            if isinstance(scene.picture, scenes.Working) and scene.picture.changed:
                column, row = scene.picture.changed.place
                drawn.append(scene.picture.columns[column][row])
                assert drawn[-1] in scene.caption
                sides = terms.marked(drawn[-1], scene.picture.changed)
                assert any(marked for side in sides for _, marked in side)
        assert drawn and drawn == verified
        assert 40 <= told.seconds <= 120
        assert slides.source(told, notations.typst)


def test_a_system_is_told_by_the_numbers_of_its_equations():
    assert said("system-scaling", "second", "en")[2:10:2] == [
        "Equation (2): Multiply both sides by 2.",
        "Subtract equation (1) from (2). The x terms cancel.",
        "Equation (2): Divide both sides by 5.",
        "Put y = 4 into equation (1).",
    ]


def test_counting_solutions_shows_all_three_endings():
    text = "\n".join(said("how-many-solutions", "first", "zh"))
    assert "解是 x = 3" in text and "2 = 5 不可能成立" in text and "3 = 3 总是成立" in text


@pytest.mark.parametrize(
    ("atom", "scene", "expected"),
    [
        ("two-step", 2, ["+10", "16"]),
        ("two-step", 3, ["6"]),
        ("brackets", 2, ["2(x+4)"]),
        ("system-elimination", 2, ["−y", "+y"]),
    ],
)
def test_only_the_terms_that_change_are_highlighted(atom, scene, expected):
    shown = script(atom, "first", "en").scenes[scene].picture
    assert expected == [
        re.sub("<.*?>", "", term)
        for mark in shown.changing or [shown.changed]
        for side in terms.marked(shown.columns[mark.place[0]][mark.place[1]], mark)
        for term, marked in side
        if marked
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_video_has_a_picture_for_each_caption_and_the_captions_hold_the_working(folder, language):
    data = (folder / f"{FIRST}.first.{language}.mp4").read_bytes()
    captions = cues((folder / f"{FIRST}.first.{language}.vtt").read_text("utf-8"))
    assert data.index(b"moov") < data.index(b"mdat") and len(data) < 300_000
    assert [start for start, _, _ in captions[1:]] == [end for _, end, _ in captions[:-1]]
    with av.open(io.BytesIO(data)) as video:
        codec = video.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt) == ("h264", "yuv420p")
        assert video.duration / av.time_base == captions[-1][1]
        starts = {start for start, _, _ in captions}
        frames = [f.to_ndarray(format="rgb24") for f in video.decode() if f.time in starts]
    assert len(frames) == len(captions)
    frames = [frame[60::2, ::2].astype(np.int16) for frame in frames]  # below the progress bar
    assert all((abs(a - b) > 60).sum() > 200 for a, b in pairwise(frames))

    def has(frame, colour):
        return (abs(frame - colour).max(axis=2) < 8).sum() > 200

    assert [has(frame, PALE_ORANGE) for frame in frames[1:4]] == [False, True, False]
    assert [has(frame, PALE_BLUE) for frame in frames[1:4]] == [False, False, True]
    for line, (_, _, text) in zip(["x + 16 = 20", "16", "x = 4"], captions[1:4], strict=True):
        assert line in text


def test_the_same_input_gives_the_same_bytes(folder):
    told = script(FIRST, "first", "zh")
    again = encoding.mp4(slides.draw(told, notations.typst), [s.seconds for s in told.scenes])
    for name, data in manifest.files_of(told, again).items():
        assert (folder / name).read_bytes() == data


def test_a_browser_plays_the_video_and_reads_its_captions(folder):
    page = folder.parent / "page.html"
    page.write_text(f'<video muted src="new/{NAME}.mp4"><track default></video>')
    play = """async captions => {
        const video = document.querySelector("video"), track = video.firstChild;
        track.src = URL.createObjectURL(new Blob([captions], {type: "text/vtt"}));
        await new Promise(done => track.onload = done);
        await video.play();
        video.currentTime = 20;
        await new Promise(done => video.onseeked = done);
        return [video.videoWidth, video.duration, [...track.track.cues].map(cue => cue.endTime)];
    }"""
    with chromium() as browser:
        tab = browser.new_page(**PHONE)
        tab.goto(page.as_uri())
        found = tab.evaluate(play, (folder / f"{NAME}.vtt").read_text("utf-8"))
    ends = list(accumulate(scene.seconds for scene in script(FIRST, "first", "en").scenes))
    assert found == [960, ends[-1], ends]


def test_an_example_that_the_verifier_does_not_confirm_is_not_rendered(
    tmp_path, private_address, monkeypatch, capsys
):
    stored, other = worked.stored, worked.stored("x - 20 = 5")
    for which in content.EXPLANATIONS:
        script(FIRST, which, "en")  # so that no false one is cached
    monkeypatch.setattr(worked, "stored", lambda each: replace(stored(each), steps=other.steps))
    with pytest.raises(typer.Exit) as ended:
        videos(tmp_path / "out", [FIRST], "en", private_address)
    assert ended.value.exit_code == 1 and not (tmp_path / "out").exists()
    assert "the steps of x + 16 = 20" in capsys.readouterr().err


def test_the_command_names_an_unknown_atom_a_missing_font_and_a_missing_extra(
    tmp_path, monkeypatch
):
    with pytest.raises(BadInput, match=r"no atom 'calculus'.*two-step"):
        videos(tmp_path, ["calculus"])
    monkeypatch.setattr(slides, "_fonts", lambda: slides.typst.Fonts(include_system_fonts=False))
    with pytest.raises(BadInput, match=r"fonts-wqy-microhei.*--lang en"):
        videos(tmp_path)
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delitem(sys.modules, encoding.__name__)
    monkeypatch.delattr(package, "encoding")
    with pytest.raises(BadInput, match=r"wellposed\[video\]"):
        videos(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("which", content.EXPLANATIONS)
def test_a_learner_gets_the_video_that_was_rendered(showing, folder, which):
    explanation = f"LESSON_EXPLANATION_{which.upper()}"
    video = watch(showing, showing.learner(), explanation=explanation).video
    assert video.content == (folder / f"{FIRST}.{which}.en.mp4").read_bytes()
    assert video.captions == (folder / f"{FIRST}.{which}.en.vtt").read_text("utf-8")
    assert video.media_type == "video/mp4"


def test_the_operators_own_address_takes_the_place_of_the_video(showing):
    assert watch(showing, showing.learner(language="zh")).url == OWN


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_locked_atom_gives_neither_a_video_nor_an_address(showing, language):
    assert refusal(showing, showing.learner(language=language), "two-step").reason == "ATOM_LOCKED"


def test_a_video_of_a_learners_own_problem_is_withheld_from_them_alone(showing):
    pupil, asker = showing.join(), showing.learner()
    schema = 'schema "s"\nfamily linear\nanswer { r: in {4} }\nstatement "{r + 16} = 16 + y"'
    pool = showing.client.generate(f'{schema}\nask "Solve {{statement}}"').pool
    showing.assign(showing.quiz(showing.client.assemble([pool], count=1)))
    asker.talk(OpenDialogueRequest(statement="x - 20 = 5"))
    for learner in (pupil, asker):
        assert refusal(showing, learner).reason == "VIDEO_WITHHELD"
        assert watch(showing, learner, explanation=pb.LESSON_EXPLANATION_SECOND).video.content
    assert watch(showing, showing.learner()).video.content


def test_without_videos_the_call_says_so_and_the_page_still_works(local_school):
    learner = local_school.learner()
    error = refusal(local_school, learner)
    assert error.reason == "VIDEO_NOT_FOUND" and "no folder of videos" in str(error)
    request = pb.GetLessonRequest(atom=f"atoms/{FIRST}", kind=pb.LESSON_KIND_STANDARD)
    acting = [("wellposed-act-as", f"learner/{learner.subject}")]
    assert "<math" in local_school.client.lessons.GetLesson(request, metadata=acting).html


@pytest.mark.parametrize("suffixes", [["mp4"], ["vtt"], ["json"], ["mp4", "vtt", "json"]])
def test_the_guard_refuses_another_videos_files(folder, tmp_path, suffixes):
    copy = shutil.copytree(folder, tmp_path / "copy")
    assert guard.screen(copy, FIRST, "first", "en", ())
    for suffix in suffixes:
        shutil.copy(copy / f"{FIRST}.second.en.{suffix}", copy / f"{NAME}.{suffix}")
    with pytest.raises(guard.Absent, match="were changed"):
        guard.screen(copy, FIRST, "first", "en", ())


def test_the_guard_says_which_video_was_never_rendered(folder):
    with pytest.raises(guard.Absent, match="not been rendered"):
        guard.screen(folder, "two-step", "first", "en", ())


def test_bytes_that_the_guard_has_not_passed_cannot_be_sealed(folder):
    passed = guard.screen(folder, FIRST, "first", "en", ())
    response = pb.GetLessonVideoResponse(video={"content": b"x"})
    with pytest.raises(Unscreened, match=r"LessonVideo\.content"):
        seal(response, *passed, Gate.prose("x"), SimpleNamespace(content=b"x"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'calculus.en = "{OWN}"', "no atom 'calculus'"),
        (f'two-step = "{OWN}"', "needs a language"),
        (f'two-step.fr = "{OWN}"', "must be en or zh"),
        ('two-step.en = "javascript:alert(1)"', "https or http"),
        ('two-step.en = "https://me:secret@example.org"', "password"),
        ('two-step.en = "https://example.org:port"', "https or http"),
        ("two-step.en = 7", "https or http"),
        ("\ntwo-step.en = \n", "line 2"),
    ],
)
def test_a_bad_file_of_addresses_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(ValueError, match=f"own.toml: .*{cause}"):
        settings.checked(None, tmp_path / "own.toml")


def test_a_server_checks_its_settings_before_it_starts(run):
    given = {"WELLPOSED_VIDEOS": "nowhere", "WELLPOSED_LISTEN": "127.0.0.1:0"}
    assert "nowhere is not a folder" in run("serve", env=given, status=2).stderr
