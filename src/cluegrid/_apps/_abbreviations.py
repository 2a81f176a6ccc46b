"""Flags may be shortened, and a short form keeps meaning the flag that it meant first.

argparse takes any prefix that fits one flag alone, so a new flag would break the scripts that say
`--o` for `--output`. Such words are spelled out here, before argparse sees them.
"""

from collections.abc import Sequence

# The flags that each release added to each program, besides --help. The oldest comes first.
_RELEASES = {
    "0.1.0": {
        "beesweeper": "--seed --plus --cascade --no-guess",
        "cluegrid": "--version",
        "cluegrid check": "--timeout --jobs --threads --json --grade",
        "cluegrid convert": "--format",
        "cluegrid from-image": (
            "--width --colors --title --author --repair --seed --timeout --output --format"
        ),
        "cluegrid generate": (
            "--count --density --colors --technique --jobs --seed --timeout --output --format"
        ),
        "cluegrid odds": "--svg",
        "cluegrid print": "--output --paper --title --timeout --jobs",
        "cluegrid repair": "--givens --jobs --seed --timeout --output --format",
        "cluegrid solve": "--timeout --jobs --threads --json",
        "nonogram": "--hex --file --resume --unique --seed --strict --text",
    },
}


def spelled_out(program: str, words: Sequence[str]) -> list[str]:
    """Return a program's arguments, with each short form that a release accepted in full."""
    end = words.index("--") if "--" in words else len(words)  # no flag follows that
    return [*(_in_full(program, word) for word in words[:end]), *words[end:]]


def _in_full(program: str, word: str) -> str:
    start, equals, value = word.partition("=")
    if not start.startswith("--"):
        return word
    for added in _RELEASES.values():
        flags = ["--help", *added.get(program, "").split()]
        if fitting := [flag for flag in flags if flag.startswith(start)]:
            return fitting[0] + equals + value if len(fitting) == 1 else word
    return word
