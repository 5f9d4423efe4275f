"""The docs' examples. Those fenced as `sh example` or `python example` are run; all others are parsed."""

import re
import shlex
from pathlib import Path

import pytest
import typer

from catalit.cli import app

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, kind):
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```", page.read_text("utf-8").replace("\\\n", " "))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_command_and_option_exists(page):
    text = page.read_text("utf-8")
    assert [
        link for link in re.findall(r"\]\((?!http|#)([^)#]+)", text) if not (page.parent / link).exists()
    ] == []
    for line in re.findall(
        r"(?m)(?:^|`|&& )catalit ([a-z][^`#\n&>]*)",
        "\n".join([*blocks(page, "sh[^\n]*"), *re.findall("`[^`\n]+`", text)]),
    ):
        command, words = typer.main.get_command(app), line.split()
        while words and words[0].islower() and getattr(command, "commands", None):
            command = command.commands[words.pop(0)]
        options = {name for one in command.params for name in (*one.opts, *one.secondary_opts)}
        assert set(re.findall(r"(?<= )--[\w-]+", f" {line}")) <= options, line


def test_the_examples_run(sh):
    # Python's share a process, so that they share its imports. Each has a namespace of its own.
    examples = [block for page in PAGES for block in blocks(page, "python example")]
    script = f"for example in {examples!r}: exec(example, {{}}); print(end='\\0')"
    printed = sh("python", "-c", script).stdout.split("\0")[:-1]
    for line in dict.fromkeys(
        line for page in PAGES for block in blocks(page, "sh example") for line in block.splitlines()
    ):
        command, _, file = line.partition(" > ")
        printed.append(sh(*shlex.split(command, comments=True)).stdout)
        if file:
            sh.write(shlex.split(file, comments=True)[0], printed[-1])
    assert len(printed) > 8 and all(printed)
