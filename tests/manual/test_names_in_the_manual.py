"""Whatever the manual names exists: commands, flags, reasons, calls and places."""

import re
from functools import cache
from pathlib import Path

import pytest

from support.releases import surface

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
_SOURCES = ("cli", "libs", "services", "protos", "deploy", "examples", "conformance", "benchmarks")


def named(pattern):
    found = {each for page in PAGES for each in re.findall(pattern, page.read_text("utf-8"))}
    assert found
    return found


@cache
def words_of_the_source():
    files = [ROOT / "hatch_build.py", ROOT / "Makefile", ROOT / "Dockerfile"]
    for folder in _SOURCES:
        files += [
            file
            for file in (ROOT / folder).rglob("*")
            if file.suffix in (".py", ".proto", ".yaml", ".conf", ".sh", ".js")
            and "node_modules" not in file.parts
        ]
    return {word for file in files for word in re.findall(r"\w+", file.read_text("utf-8"))}


def test_commands_have_the_flags_that_they_are_shown_with():
    known, shown = surface(), set()
    for line in named(r"(?m)(?:^|`|\$ |\$\(|  )wellposed ([a-z][^`|\n#]*)"):
        first, *rest = line.split()
        command = f"wellposed {first}"
        if rest and f"{command} {rest[0]}" in known and not rest[0].startswith("-"):
            command += f" {rest[0]}"
        shown.add(command)
        shown.update(f"{command} {flag}" for flag in re.findall(r" (--[a-z-]+)", line))
    assert {each for each in shown - known if not each.endswith("--help")} == set()


def test_every_command_and_flag_is_in_the_manual():
    """A server's flag is listed as its variable."""
    words = named(r"[\w-]+")
    words |= {"-" + w.removeprefix("WELLPOSED").lower().replace("_", "-") for w in words}
    lines = (line for line in surface() if line.startswith("wellposed "))
    assert sorted(line for line in lines if line.split()[-1] not in words) == []


@pytest.mark.parametrize(
    "pattern",
    [r"`(?!WELLPOSED_)([A-Z]+(?:_[A-Z]+)+)`", r"`((?:[A-Z][a-z]+){2,})`"],
    ids=["reasons", "calls and messages"],
)
def test_names_are_the_sources(pattern):
    words = words_of_the_source()
    # An enum's value is named without its prefix.
    endings = {word[at.end() :] for word in words for at in re.finditer("_", word)}
    assert sorted(named(pattern) - words - endings) == []


def test_every_link_leads_to_a_file_and_its_heading():
    broken = []
    for page in PAGES:
        for path, place in re.findall(
            r"\]\((?!https?:)([\w./-]*[a-z/][\w./-]*|)(?:#([\w-]+))?\)", page.read_text("utf-8")
        ):
            target = page.parent / path if path else page
            if (path or place) and (not target.exists() or (place and place not in places(target))):
                broken.append((page.name, path, place))
    assert broken == []


def places(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\(docs/(\S+)\)", PAGES[0].read_text("utf-8"), re.M)
    assert sorted(listed) == [page.name for page in PAGES[1:]]
