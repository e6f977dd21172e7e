import re
from pathlib import Path

import click
import pytest

from neurotable.cli import cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def flags(command):
    own = {
        flag
        for option in command.params
        if isinstance(option, click.Option)
        for flag in option.secondary_opts or option.opts
    }
    return own.union(*map(flags, getattr(command, "commands", {}).values()))


@pytest.mark.parametrize("name", cli.commands)
def test_the_manual_gives_each_command_with_exactly_its_flags(name):
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    (section,) = (part for part in manual.split("\n## ") if part.startswith(name))
    assert set(re.findall(r"--[a-z-]+", section)) >= flags(cli.commands[name])
    for usage in re.findall(rf"`{name} [^`]*`", section):
        assert set(re.findall(r"--[a-z-]+", usage)) <= flags(cli.commands[name])
