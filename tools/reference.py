"""The MkDocs hook that writes the generated parts of the reference, and tunes the search.

In a page's source, `<!-- table of names -->` becomes a table of the page's entries by topic, and
`<!-- commands -->` becomes the arguments of the console programs.
"""

import argparse
import html
import json
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

# MkDocs loads a hook as a single file, so the folder above `tools` is not on the path.
sys.path.insert(0, str(Path(__file__).parents[1]))

from tools import listing

_TABLE_OF_NAMES = "<!-- table of names -->"
_COMMANDS = "<!-- commands -->"
_COMMANDS_PAGE = "reference/programs.html"
_TOPIC_OR_ENTRY = re.compile(r"^## (?P<topic>.+)|^::: cluegrid\.(?P<entry>\w+\.\w+)", re.MULTILINE)

_package = cache(listing.load)


def on_page_markdown(markdown: str, **_: Any) -> str:
    """Fill in the generated parts of a page."""
    if _TABLE_OF_NAMES in markdown:
        return markdown.replace(_TABLE_OF_NAMES, "\n".join(_table_of_names(markdown)))
    if _COMMANDS in markdown:
        return markdown.replace(_COMMANDS, "\n".join(_command_sections()))
    return markdown


def _table_of_names(markdown: str) -> Iterator[str]:
    """Yield the rows of a table with each `:::` entry of a page, beside its heading."""
    yield "| topic | name | summary |"
    yield "|---|---|---|"
    topic = ""
    for found in _TOPIC_OR_ENTRY.finditer(markdown):
        if found["topic"]:
            topic = f"**{found['topic']}**"
            continue
        entry = _package()[found["entry"]]
        summary = entry.docstring.lines[0]
        yield f"| {topic} | [`{entry.name}`][{entry.path}] | {summary} |"
        topic = ""  # only the first row of a topic names it


def _command_sections() -> Iterator[str]:
    """Yield the lines of a section for each command, with a table of its arguments."""
    for command, parser in listing.commands():
        yield f"## `{command}`\n"
        yield f"{html.escape(parser.description or '')}\n"
        yield "| argument | meaning |"
        yield "|---|---|"
        for argument in listing.arguments_of(parser):
            usage = f'<code id="{_anchor(command, argument)}">{_usage(argument)}</code>'
            yield f"| {usage} | {_meaning(argument)} |"
        epilog = parser.epilog or ""
        if "\n" in epilog:  # it is laid out for a terminal
            yield f"\n```text\n{epilog}\n```\n"
        else:
            yield f"\n{html.escape(epilog)}\n"


def _anchor(command: str, argument: argparse.Action) -> str:
    """Return the id of an argument's row, such as `cluegrid-print--paper`."""
    name = argument.option_strings[-1] if argument.option_strings else f"-{argument.dest}"
    return command.replace(" ", "-") + name


def _usage(argument: argparse.Action) -> str:
    """Return an argument as it is typed, such as `--jobs N`."""
    flags = ", ".join(argument.option_strings)
    if argument.nargs == 0:
        return flags
    return f"{flags} {listing.value_name(argument)}".strip()


def _meaning(argument: argparse.Action) -> str:
    """Return an argument's help and its choices, as text for a cell of a table."""
    text = (argument.help or "") % vars(argument)
    if argument.choices:
        text += f" (one of: {', '.join(map(str, argument.choices))})"
    # An entity keeps Markdown from reading a sign as emphasis, or as the end of the cell.
    return re.sub(r"[*_|`]", lambda sign: f"&#{ord(sign[0])};", html.escape(text))


def on_post_build(config: Mapping[str, Any]) -> None:
    """Fill the hidden fields of the search, so that a name finds its entry before any mention."""
    path = Path(config["site_dir"], "search/search_index.json")
    index = json.loads(path.read_text(encoding="utf-8"))
    sections = index["docs"]
    for number, section in enumerate(sections):
        section["mentions"] = " ".join(re.findall(r"\.(\w+)", section["text"]))
        dotted_name = section["location"].partition("#cluegrid.")[2]
        if dotted_name:
            _index_name(section, dotted_name, number)
    sections.extend(_option_sections())
    path.write_text(json.dumps(index), encoding="utf-8")


def _index_name(section: dict[str, Any], dotted_name: str, number: int) -> None:
    """Make the search find the entry `a.b.c` by that name, by `b.c` and by `c`."""
    parts = dotted_name.split(".")
    endings = [".".join(parts[start:]) for start in range(len(parts))]
    # A query matches the start of a word, and a rare word ranks higher. The section's number makes
    # all names equally rare, so that the boost alone orders them.
    section["names"] = " ".join(f"{ending}#{number}" for ending in endings)
    section["title"] = dotted_name
    # The shorter name wins, so `read` comes before `read_view`, and a class before its methods.
    name_in_module = dotted_name.split(".", 1)[-1]
    section["boost"] = 100 / len(name_in_module)
    if _package()[dotted_name].is_attribute:
        section["boost"] /= 10  # `Minefield.reveal` comes before `Action.REVEAL`


def _option_sections() -> Iterator[dict[str, Any]]:
    """Yield an entry of the search index for each option of each command."""
    for command, parser in listing.commands():
        for argument in listing.arguments_of(parser):
            if not argument.option_strings:
                continue
            # docs/search-options.js turns a query for `--per-page` into `option_per_page`.
            names = [flag.lstrip("-").replace("-", "_") for flag in argument.option_strings]
            yield {
                "location": f"{_COMMANDS_PAGE}#{_anchor(command, argument)}",
                "title": f"{command} {_usage(argument)}",
                "text": _meaning(argument),
                "names": " ".join(f"option_{name}" for name in names),
                "boost": 0.001,  # for an ordinary word, such as "timeout", the manual comes first
            }
