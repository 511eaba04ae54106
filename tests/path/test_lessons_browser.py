"""Plays the lessons in Chromium, by mouse, finger and keyboard."""

import asyncio
import html
from itertools import product

import pytest

from support.browser import DESKTOP, PHONE, Window, chromium, middle
from wellposed.client import AsyncClient
from wellposed_runtime.database import Database, engines
from wellposed_tutor.path import atoms
from wellposed_tutor.path.lessons import content, standard
from wellposed_tutor.path.lessons.making import Maker, Visit
from wellposed_tutor.tables import layout

IDS = [atom.id for atom in atoms.load()]
# Plays every example through the page's own controls, and gives how each ended. It runs in the
# page because several thousand round trips would be slow.
PLAY_ALL = """() => [...document.querySelectorAll("nav button")].map((tab, number) => {
  tab.click();
  const example = document.querySelectorAll(".example")[number];
  const find = (selector) => example.querySelector(selector);
  const won = () => find(".status").dataset.mood === "win";
  const press = (on, key) => on.dispatchEvent(new KeyboardEvent("keydown", { key }));
  let widest = 0;
  for (let moves = 0; find(".scale") && !won() && moves < 20; moves++) {
    find(".hint").click();
    const target = find(".target");
    find(".hinted").click();
    widest = Math.max(widest, document.documentElement.scrollWidth);
    (target ?? find(".open")).click();
  }
  for (const slider of example.querySelectorAll(".slider")) {
    const keys = [...Array(9).fill("ArrowDown"), ...Array(9).fill("ArrowUp")];
    const key = find(`.key.${slider.classList[1]}`);
    keys.some((each) => (press(slider, each), key.matches(".matched")));
  }
  for (const key of find(".point") ? ["ArrowLeft", "ArrowDown"] : []) {
    for (let n = 0; n < 12; n++) press(find(".point"), key);
  }
  for (let n = 0; find(".point") && !won() && n < 169; n++) {
    const along = Math.floor(n / 13) % 2 ? "ArrowLeft" : "ArrowRight";
    press(find(".point"), n % 13 === 12 ? "ArrowUp" : along);
  }
  const count = ["one", "none", "many"].find((each) => (find(`.${each}`)?.click(), won()));
  const sides = [...example.querySelectorAll(".board .equation > .formula")];
  const value = sides.map((side) => side.dataset.spoken).find((text) => text !== "x");
  const end = value ?? find(".place")?.textContent ?? count;
  return won() && widest <= 360 && end.replaceAll("−", "-");
})"""


@pytest.fixture(scope="module")
def pages(private_address, tmp_path_factory):
    """The first explanations in English, and the second in Chinese."""

    async def make():
        url = f"sqlite:///{tmp_path_factory.mktemp('lessons')}/tutor.db"
        database = Database(engines.from_url(url), layout)
        await database.migrate()
        async with AsyncClient(private_address) as peers:
            maker, made = Maker(database, peers, seconds=120), {}
            for atom, (which, language) in product(
                atoms.load(), [("first", "en"), ("second", "zh")]
            ):
                page = await maker.page(Visit(None, atom, which, language, frozenset()), True)
                made[atom.id, which] = page.html.text
        await database.close()
        return made

    return asyncio.run(make())


@pytest.fixture(scope="module")
def windows(pages):
    with chromium() as browser:
        yield {
            "desktop": Window(browser, **DESKTOP, reduced_motion="reduce"),
            "phone": Window(browser, **PHONE, reduced_motion="reduce"),
            "scriptless": Window(browser, **PHONE, java_script_enabled=False),
        }


@pytest.fixture
def visit(pages, windows):
    """No page may fail, break its policy or ask for anything."""

    def show(device, atom, example=0, which="first"):
        window = windows[device]
        window.show(pages[atom, which])
        if example:
            window.seen("nav button").nth(example).click()
        return window

    yield show
    faults = [window.faults.pop() for window in windows.values() for _ in list(window.faults)]
    assert faults == []


@pytest.fixture(params=["mouse", "finger"])
def hand(request, visit):
    """Opens a lesson, and gives the window and a way to drag in it."""

    def show(*where):
        window = visit("desktop" if request.param == "mouse" else "phone", *where)
        window.seen(".board").evaluate("board => board.scrollIntoView()")
        return window, window.drag if request.param == "mouse" else window.swipe

    return show


def tile(window, name):
    return window.page.get_by_role("button", name=name, exact=True)


def equation(window):
    return "".join(window.seen(".board .equation").text_content().split())


def heard(window):
    return " ".join(window.page.get_by_role("status").text_content().split())


def sinking(window):
    left, right = (middle(window.seen(f".{pan} .dish"))[1] for pan in ("left", "right"))
    return "left" if left > right + 5 else "right" if right > left + 5 else None


def on_paper(window, x, y):
    """Where a point is in the window, going by the numbers on the axes."""
    one_x, two_x, one_y = (
        window.seen(f"text[text-anchor={anchor}]:text-is('{number}')")
        for anchor, number in (("middle", 1), ("middle", 2), ("end", 1))
    )
    unit = middle(two_x)[0] - middle(one_x)[0]
    return middle(one_x)[0] + (x - 1) * unit, middle(one_y)[1] - (y - 1) * unit


def test_terms_are_dragged_across_joined_and_divided_until_x_is_alone(hand):
    window, drag = hand("two-step")
    drag(tile(window, "+ 10"), window.seen(".pan.right"))
    assert (equation(window), sinking(window)) == ("2x=16−10", None)
    drag(tile(window, "−10"), tile(window, "16"))
    assert equation(window) == "2x=6"
    drag(tile(window, "÷ 2"), window.seen(".pan.left"))
    assert (equation(window), sinking(window)) == ("x<6", "right")
    drag(tile(window, "÷ 2"), window.seen(".pan.right"))
    assert (equation(window), sinking(window)) == ("x=3", None)
    assert window.seen(".next").count() == 1


def test_taking_a_negative_from_one_pan_tips_the_beam_until_the_other_follows(hand):
    window, drag = hand("two-step", 1)
    drag(tile(window, "−5"), window.seen(".tray"))
    assert (equation(window), sinking(window)) == ("3x>25", "left")
    assert "The left pan is worth more" in heard(window)
    drag(tile(window, "+ 5"), window.seen(".pan.left"))
    assert sinking(window) == "left"
    drag(tile(window, "+ 5"), window.seen(".pan.right"))
    assert (equation(window), sinking(window)) == ("3x=25+5", None)


def test_lines_are_dragged_into_place_and_the_point_to_their_crossing(hand):
    window, drag = hand("system-elimination")
    drag(window.seen(".blue .grip"), on_paper(window, 5, 5))
    assert window.seen(".point").count() == 0
    drag(window.seen(".orange .grip"), on_paper(window, 7, 5))
    drag(window.seen(".dot"), on_paper(window, 3, 7))
    assert "fits one equation, but not the other" in heard(window)
    assert window.seen(".working").count() == 0
    drag(window.seen(".dot"), on_paper(window, 6, 4))
    assert heard(window).startswith("You found it!") and heard(window).endswith("(6, 4)")
    assert window.seen(".working").count() == 1


def test_unlike_terms_do_not_join_and_a_move_can_be_undone(visit):
    window = visit("desktop", "two-step")
    window.drag(tile(window, "+ 10"), tile(window, "2x"))
    assert equation(window) == "2x+10=16" and "do not join" in heard(window)
    window.drag(tile(window, "16"), window.seen(".pan.left"))
    assert equation(window) == "2x+10−16=0"
    window.seen(".undo").click()
    assert equation(window) == "2x+10=16"


def test_a_drag_that_is_interrupted_changes_nothing_and_taps_work_too(visit):
    window = visit("phone", "brackets")
    window.swipe(tile(window, "14"), window.seen(".pan.left"), ending="touchCancel")
    assert (equation(window), window.seen(".ghost").count()) == ("2(x+4)=14", 0)
    tile(window, "2(x + 4)").tap()
    tile(window, "Open the brackets").tap()
    tile(window, "+ 8").tap()
    window.seen(".pan.right .dish").tap()
    assert equation(window) == "2x=14−8"


def test_the_keyboard_alone_solves_an_equation_and_each_step_is_announced(visit):
    window = visit("desktop", "one-step-add")
    window.press(*["Tab"] * 5, "Enter")
    assert heard(window) == "What shall we do with 16?"
    window.press("Escape", "Space", "Enter")
    assert heard(window).endswith("doing − 16 to both pans. x = 20 − 16")
    window.press("Tab", "Enter", "Enter")
    assert heard(window).startswith("You did it!") and heard(window).endswith("x = 4")
    window.press("Enter")
    assert equation(window) == "x−20=5"


def test_the_keyboard_alone_finds_that_parallel_lines_have_no_solution(visit):
    window = visit("desktop", "how-many-solutions", 1)
    window.press("Tab", "Tab", *["ArrowUp"] * 3)
    blue = window.page.get_by_role("slider").first
    assert blue.get_attribute("aria-valuetext") == "y = 2x + 2, in place"
    window.press("Tab", *["ArrowDown"] * 3, "Enter")
    assert heard(window).startswith("Look again") and "parallel" in heard(window)
    window.press("Tab", "Enter")
    assert heard(window) == "Yes! Parallel lines never meet, so there is no solution."


@pytest.mark.parametrize(("atom", "which"), list(product(IDS, content.EXPLANATIONS)))
@pytest.mark.slow
def test_every_example_can_be_played_to_its_answer_on_a_phone(visit, atom, which):
    window = visit("phone", atom, which=which)
    answers = [example.answers for example in standard.lesson(atom, which, "en").examples]
    if atom == "how-many-solutions":
        answers = [[{(): "none", ("(-inf, inf)",): "many"}.get(each, "one")] for each in answers]
    assert window.page.evaluate(PLAY_ALL) == [answer for [answer] in answers]
    assert window.fits()


def test_nothing_moves_by_itself_for_those_who_ask_for_less_motion(visit):
    window = visit("desktop", "two-step")
    moving = "document.getAnimations().length"
    window.drag(tile(window, "+ 10"), window.seen(".tray"))
    assert window.page.evaluate(moving) == 0
    window.page.emulate_media(reduced_motion="no-preference")
    while_allowed = window.page.evaluate(moving)
    window.page.emulate_media(reduced_motion="reduce")
    assert while_allowed > 0


def test_the_policy_stops_a_script_that_is_not_ours(pages, windows):
    window = windows["desktop"]
    window.show(pages["two-step", "first"].replace("<main>", "<script>ran = 1</script><main>"))
    assert window.page.evaluate("typeof ran") == "undefined"
    assert "Content Security Policy" in window.faults.pop()


def test_where_scripts_are_off_the_page_shows_its_worked_examples(visit):
    window = visit("scriptless", "two-step")
    assert window.seen(".working").count() == 3


def test_a_page_plays_in_a_sandboxed_frame(pages, windows):
    window = windows["desktop"]
    page = html.escape(pages["one-step-add", "first"])
    window.show(
        f'<iframe sandbox="allow-scripts" width="800" height="800" srcdoc="{page}"></iframe>'
    )
    example = window.page.frame_locator("iframe").locator(".example").first
    example.get_by_role("button", name="+ 16", exact=True).click()
    example.get_by_role("button", name="Move it across").click()
    assert "changed its sign" in example.locator(".status").text_content()


def test_a_solved_example_can_be_played_again(visit):
    window = visit("phone", "one-step-multiply")
    window.page.evaluate(PLAY_ALL)
    window.seen(".again").tap()
    assert equation(window) == "−4x=60"
    assert window.seen(".tool").count() == window.seen(".tray").count() == 1
