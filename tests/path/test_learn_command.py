"""`wellposed learn`: whole sittings in this process, and the command on pipes and a terminal."""

import os
import pty
import re
import select
import signal
import subprocess
from pathlib import Path

import pytest

from local_cluster.cluster import WELLPOSED
from support import tokens
from support.child import answer_to, explanation_of
from support.families import Family
from support.programs import environment, eventually
from wellposed.v1 import dashboard_pb2
from wellposed.v1.parent_pb2 import CHEER_PROUD
from wellposed_cli.learning import folder, hearing, journey, wording
from wellposed_cli.learning.calls import Tutor
from wellposed_cli.learning.screen import Screen, Stopped
from wellposed_cli.learning.sitting import Sitting
from wellposed_tutor.hints import phrases

ROOT = Path(__file__).parents[2]
HEADING = re.compile(r"^(?:Question \d+|Problem \d+|第 \d+ 题|摸底第 \d+ 题).*$", re.M)


def praises(shown, key):
    return any(text in shown for text in phrases.book("en")[key])


class Child(Screen):
    """Its script is a generator: each line that it yields is answered with what was printed."""

    def __init__(self, school, capsys, place, language="en"):
        super().__init__(language)
        self.learner = school.learner(language=language)
        acting = [("wellposed-act-as", f"learner/{self.learner.subject}")]
        self.tutor, self.words = Tutor(school.client, acting), wording.Words(language)
        self.capsys, self.place, self.seen = capsys, place, ""

    def sit(self, script):
        self.script, self.seen, self.ended = script, "", False
        journey.run(Sitting(self.tutor, self, self.words, folder.Folder(self.place)), "Mia")
        assert self.ended

    def read(self):
        printed = self.capsys.readouterr().out
        started, self.seen = bool(self.seen), self.seen + printed
        try:
            return self.script.send(printed if started else None)
        except StopIteration:
            self.ended = True
            raise Stopped from None

    def problem(self):
        latest = HEADING.split(self.seen)[-1].split("\n\n")[0]
        return "; ".join(re.findall(r"^    (?:\(\d\)  )?(.*)$", latest, re.M))

    def solve(self):
        return (yield answer_to(self.problem()))

    def begin(self):
        """As a beginner who wants no stories."""
        shown = yield "none"
        while "←" not in shown:
            shown = yield "skip"
        return shown


@pytest.fixture
def child(local_school, capsys, tmp_path):
    return Child(local_school, capsys, tmp_path)


@pytest.mark.parametrize("language", wording.LANGUAGES)
def test_a_beginner_has_a_lesson_practises_explains_and_unlocks(
    local_school, capsys, tmp_path, language
):
    child = Child(local_school, capsys, tmp_path, language)
    words, (first, second, *_) = child.words, [each.atom for each in child.tutor.map().standings]

    def script():
        shown = yield from child.begin()
        assert f"1. {first.title}  ← {words('map.start')}" in shown
        assert re.search(rf"- {words('map.locked')} +2\. {second.title}", shown)
        assert "x + 16 = 20" in shown and f"{tmp_path}/one-step-add-1.html" in shown
        assert "<script" in (tmp_path / "one-step-add-1.html").read_text("utf-8")
        assert words("lesson.open") not in shown
        assert words("practice.needed", count=4) in (yield from child.solve())
        while words("explaining.title") not in child.seen:
            yield from child.solve()
        assert words("explaining.later") in (yield "skip")
        assert words("explaining.title") in (yield from child.solve())
        shown = yield explanation_of("one-step-add", language)
        assert words("practice.mastered", title=first.title) in shown
        assert f"{words('practice.unlocked')}\n  {second.title}" in shown
        assert words("lesson.topic", number=2, title=second.title) in shown

    child.sit(script())


def test_a_learner_who_knows_it_all_is_told_so_and_can_review(child):
    def script():
        shown = yield "skip"
        while "Your map" not in shown:
            shown = yield from child.solve()
        assert "16 of 16 mastered" in shown and "mastered every topic" in shown
        assert "(2)  " in (yield "topic 16") and "keep it fresh" in child.seen
        assert "Problem 2" in (yield from child.solve())
        assert "mastered every topic" not in (yield "map")

    child.sit(script())


def test_a_learner_who_keeps_failing_gets_another_lesson_and_other_problems(child):
    def script():
        yield from child.begin()
        for _ in range(3):
            shown = yield "skip"
        assert "another way to picture it" in shown and "Walk back to the start" in shown
        assert "Walk back to the start" in (yield "lesson")
        for _ in range(3):
            shown = yield "skip"
        assert "gentler problems" in shown
        for _ in range(5):
            shown = yield "hint"
        assert "skip for another problem" in shown

    child.sit(script())


def test_each_sitting_goes_on_from_where_the_last_stopped(child):
    def first():
        yield "1"
        yield "skip"

    def second(question):
        assert "Welcome back" in child.seen and "What do you like" not in child.seen
        assert "Question 2" in child.seen and child.problem() == question
        shown = yield "skip"
        while "←" not in shown:
            shown = yield "skip"
        yield "standard"
        yield "hint"

    def third(problem):
        assert child.problem() == problem and "> hint" in child.seen
        assert "Why it works" not in child.seen
        assert "A page to read" in (yield "lesson")
        assert "<script" not in (child.place / "one-step-add-1.html").read_text("utf-8")
        assert praises((yield from child.solve()), "solved-with-help")

    child.sit(first())
    child.sit(second(child.problem()))
    child.sit(third(child.problem()))


def test_rushed_answers_lead_to_the_first_topic_and_the_questions_can_be_tried_again(child):
    def script():
        shown = yield "none"
        assert "no hints" in (yield "hint") and "doesn't work just here" in (yield "topic 1")
        assert "type skip" in (yield "((")
        while "←" not in shown:
            shown = yield "x = 987, y = 987" if ";" in child.problem() else "987"
        assert "type retry" in shown and "Topic 1" in shown
        assert "Question 1" in (yield "retry")

    child.sit(script())


def test_a_command_costs_nothing_and_the_problem_is_shown_again(child):
    def script():
        yield from child.begin()
        problem = child.problem()
        for typed, expected in [
            ("help", "quit: stop for now"),
            ("地图", "← here"),
            ("topic 3", "opens when you have mastered: One-step"),
            ("topic 99", "such as topic 2"),
            ("retry", "doesn't work just here"),
            ("video", "no video"),
            ("open", "one-step-add-1.html"),
        ]:
            shown = yield typed
            assert expected in shown and problem in shown
        assert "too long" in (yield "x" * 2001)
        assert praises((yield from child.solve()), "solved")

    child.sit(script())


def test_interests_are_changed_and_switched_off_at_once(child):
    offered = child.tutor.interests().offered

    def script():
        assert "only have stories about" in (yield "dragons")
        yield from child.begin()
        yield "interests"
        assert offered[1].title in (yield f"{offered[1].title.upper()}!")
        assert child.tutor.interests().chosen == [offered[1].name]
        yield "interests"
        yield " ".join(map(str, range(1, len(offered) + 1)))
        for _ in range(30):
            if story := child.tutor.practice("atoms/one-step-add").problem.story:
                break
            yield "skip"
        assert story and story in (yield "map")
        yield "interests"
        assert story not in (yield "none")

    child.sit(script())


def test_a_note_is_shown_once_and_the_child_chooses_what_is_shared(child, local_school):
    family = Family(local_school.client, child.learner, display_name="Dad")
    family.encourage(cheer=CHEER_PROUD)

    def script():
        assert "A note from Dad: I’m proud of you." in child.seen
        yield from child.begin()
        family.encourage(note="Pizza tonight")
        assert "Pizza tonight" in (yield "skip")
        shown = yield "parent"
        assert "Dad" in shown and "Minutes this week" in shown and "Right this week" not in shown
        assert "Type a number" in (yield "keep the slips you make most private")
        shown = yield "2 3"
        assert "[private] Time spent" in shown and "Minutes this week" not in shown
        seen = family.dashboard()
        assert seen.dashboard.shared == [
            dashboard_pb2.SHARED_PART_MAP,
            dashboard_pb2.SHARED_PART_SCORES,
        ]
        assert (child.place / "parent.html").read_text("utf-8") == seen.page
        assert "Problem 2" in (yield "ok")

    child.sit(script())
    assert child.seen.count("A note from") == 2 and not family.unread()


def test_learning_goes_on_where_nothing_can_be_saved(child, tmp_path):
    (tmp_path / "file").touch()
    child.place = tmp_path / "file" / "mia"

    def script():
        shown = yield from child.begin()
        assert "couldn't save" in shown and "Why it works" in shown
        assert praises((yield from child.solve()), "solved")

    child.sit(script())


def test_the_command_works_from_a_pipe_keeps_the_language_and_saves_the_lesson(run, tmp_path):
    command = ("learn", "--learner", "小雨", "--data", "school")
    first = run(*command, "--lang", "zh", typed="不选\n" + "不会\n" * 2 + "退出\n地图\n").stdout
    assert "小雨，你好！" in first and "你的学习地图" not in first and first.endswith("下次见！\n")
    run("videos", "--out", "videos", "--atom", "one-step-add", "--lang", "zh")
    second = run(*command, "--videos", "videos", typed="跳过\n" * 10).stdout
    assert "摸底第 3 题" in second and "摸底第 2 题" not in second and "\x1b" not in second
    video = tmp_path / "school/lessons/小雨/one-step-add-1.mp4"
    assert f"  {video}\n" in second and video.with_suffix(".html").exists()
    assert video.read_bytes() == (tmp_path / "videos/one-step-add.first.zh.mp4").read_bytes()


def test_without_a_place_for_progress_it_refuses_to_start(run):
    assert "--data" in run("learn", "--learner", "mia", status=2, typed="").stderr


def test_a_learners_own_token_is_enough(run, shared_cluster, cluster_school, tenant):
    learner = cluster_school.learner(display_name="Ada")
    token = tokens.mint(tenant, "learner", sub=learner.subject)
    env = shared_cluster.client_environment | {"WELLPOSED_TOKEN": token}
    done = run("learn", "--lang", "zh", env=env, typed="1\n" + "skip\n" * 12 + "hint\nparent\n")
    assert "Hello, Ada!" in done.stdout and "What your parent sees" in done.stdout
    assert "Why it works" in done.stdout and "cannot change their language" in done.stderr


def test_a_terminal_gets_pauses_and_a_browser_and_ctrl_c_says_goodbye(
    child, private_address, tmp_path
):
    child.sit(child.begin())
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o700)
    ours, theirs = pty.openpty()
    # A test run in a shell's background ignores Ctrl-C, and its children would inherit that.
    fresh = ["env", "--default-signal=INT"]
    command = [*fresh, *WELLPOSED, "learn", "--learner", child.learner.subject]
    env = environment(WELLPOSED_SERVER=private_address, BROWSER=browser, LINES=24, COLUMNS=80)

    def until(text):
        shown = b""
        while not re.search(text.encode(), shown, re.S):
            assert select.select([ours], [], [], 60)[0], f"no {text!r} after {shown!r}"
            shown += os.read(ours, 4096)
        return shown.decode(errors="replace")

    with subprocess.Popen(command, stdin=theirs, stdout=theirs, cwd=tmp_path, env=env) as running:
        os.close(theirs)
        try:
            assert "Watch out" not in until("Press Enter for more")
            os.write(ours, b"open\n")
            assert "Type open" in until("opening in your browser")
            assert (tmp_path / "opened").read_text().endswith("/one-step-add-1.html\n")
            os.write(ours, b"\n")
            until("Problem 1.*> ")
            # Python misses a signal that comes between readline's prompt and its wait for a key.
            eventually(lambda: ") S " in Path(f"/proc/{running.pid}/stat").read_text())
            running.send_signal(signal.SIGINT)
            until("Your work is saved")
            assert running.wait() == 0
        finally:
            running.kill()
            os.close(ours)


def test_both_languages_have_the_same_texts_and_placeholders():
    def outline(language):
        return {
            (section, name): set(re.findall(r"\{\w+\}", str(text)))
            for section, texts in wording.load(language).items()
            for name, text in texts.items()
        }

    assert outline("en") == outline("zh")


@pytest.mark.parametrize("language", wording.LANGUAGES)
def test_every_command_that_help_lists_is_understood(language):
    _, *rows = wording.load(language)["help"].items()
    heard = [hearing.command(re.split("[:：]", row)[0]).name for _, row in rows]
    assert heard == [name for name, _ in rows]


def test_each_behaviour_in_the_manual_names_tests_that_exist():
    page = (ROOT / "docs/learning-path.md").read_text("utf-8")
    behaviours = re.findall(r"^(\d+)\. (.*?)(?=^\S)", page.split("## Behaviours")[1], re.M | re.S)
    assert [int(number) for number, _ in behaviours] == list(range(1, 18))
    assert all("`test_" in text for _, text in behaviours)
    sources = "".join(file.read_text("utf-8") for file in ROOT.glob("tests/**/test_*.py"))
    defined = set(re.findall(r"def (test_\w+)", sources))
    assert set(re.findall(r"`(test_\w+)`", page)) - defined == set()
