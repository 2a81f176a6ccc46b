"""Today's public API as lines of text. `python -m tools.listing` writes them to `api.txt`.

An optional keyword, a flag and a flag's choice have lines of their own, so that in a diff an
addition only adds lines, and a line that goes is a break for the changelog.
"""

import argparse
from collections.abc import Iterator
from importlib.metadata import EntryPoint, distribution
from pathlib import Path
from unittest import mock

import griffe
from griffe import ParameterKind

from tools.facade import Facade, exports, public_modules

ROOT = Path(__file__).parents[1]
LISTING = ROOT / "api.txt"

_ON_THE_CLASS = " (on the class)"
_STARS: dict[object, str] = {ParameterKind.var_positional: "*", ParameterKind.var_keyword: "**"}


def load(source: Path = ROOT / "src") -> griffe.Module:
    package = griffe.load(
        "cluegrid", search_paths=[source], extensions=griffe.load_extensions(Facade())
    )
    assert isinstance(package, griffe.Module)
    return package


def committed() -> set[str]:
    return set(LISTING.read_text(encoding="utf-8").splitlines())


def current() -> set[str]:
    lines = set(library_lines(load()))
    for command, parser in commands():
        lines.update(command_lines(command, parser))
    return lines


def library_lines(package: griffe.Module) -> Iterator[str]:
    for module in public_modules(package):
        for name in exports(module):
            yield from _lines(module[name])


def _lines(member: griffe.Object | griffe.Alias) -> Iterator[str]:
    path = member.path
    match member:
        case griffe.Alias():
            yield f"{path} is {member.target_path}"
        case griffe.Class():
            yield f"{path}: class"
            yield from (f"{path}: subclass of {_code(base)}" for base in member.bases)
            if any(str(base).startswith("Protocol") for base in member.bases):
                # One method more would break the classes that users have written.
                yield f"{path}: asks for {', '.join(sorted(member.members))}"
            for each in member.members.values():
                yield from _lines(each)
        case griffe.Function():
            for signature in (member, *(member.overloads or ())):
                yield from _signature(path.removesuffix(".__init__"), signature)
        case griffe.Attribute(annotation=None):
            yield f"{path} = {_code(member.value)}"
        case griffe.Attribute():
            on_class = _ON_THE_CLASS if "class-attribute" in member.labels else ""
            yield f"{path}: {_code(member.annotation)}{on_class}"


def _signature(path: str, function: griffe.Function) -> Iterator[str]:
    """Yield a line for each optional keyword, and one for the rest of the signature."""
    needed: list[str] = []
    for each in function.parameters:
        if each.name in ("self", "cls", "/"):
            continue
        code = f"{_STARS.get(each.kind, '')}{each.name}: {_code(each.annotation)}"
        code += "" if each.default is None else f" = {_code(each.default)}"
        if each.kind is ParameterKind.keyword_only and each.default is not None:
            yield f"{path}(..., {code})"
        elif each.kind is ParameterKind.positional_only:
            needed = [*needed[:-1], code, "/"]  # the slash moves behind the last of them
        elif each.kind is ParameterKind.keyword_only and "*" not in needed:
            needed += ["*", code]
        else:
            needed.append(code)
    returns = "" if function.returns is None else f" -> {_code(function.returns)}"
    on_class = _ON_THE_CLASS if function.labels else ""  # a class method or a static one
    yield f"{path}({', '.join(needed)}){returns}{on_class}"


def _code(expression: str | griffe.Expr | None) -> str:
    """Write our own names with their module, as both games have a `View` and a `Move`."""
    if not isinstance(expression, griffe.Expr):
        return str(expression)
    paths = [(str(each), getattr(each, "canonical_path", "")) for each in expression]
    return "".join(
        path.removeprefix("cluegrid.") if path.startswith("cluegrid.") else text
        for text, path in paths
    )


class _ParsingError(Exception):
    """Stops a program at the moment when its parser is complete."""


def _parser(program: EntryPoint) -> argparse.ArgumentParser:
    """Start a console program, and take its parser from it when it is about to parse."""

    def stop(parser: argparse.ArgumentParser, *_: object) -> None:
        raise _ParsingError(parser)

    with mock.patch.multiple(argparse.ArgumentParser, parse_args=stop, parse_intermixed_args=stop):
        try:
            program.load()([])
        except _ParsingError as stopped:
            parser: argparse.ArgumentParser = stopped.args[0]
            return parser
    raise AssertionError(f"{program.name} parsed no arguments")


def commands() -> Iterator[tuple[str, argparse.ArgumentParser]]:
    """Yield each console program and each of its subcommands, with its parser."""
    for program in distribution("cluegrid").entry_points.select(group="console_scripts"):
        parser = _parser(program)
        yield program.name, parser
        for action in parser._actions:
            if isinstance(action, argparse._SubParsersAction):
                for name, subparser in action.choices.items():
                    yield f"{program.name} {name}", subparser


def arguments_of(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    """Return a parser's options and positional arguments, without its subcommands."""
    return [each for each in parser._actions if not isinstance(each, argparse._SubParsersAction)]


def value_name(action: argparse.Action) -> str:
    """Return the word that stands for an argument's value, such as `FILE`."""
    return str(action.metavar or action.dest.upper())


def command_lines(command: str, parser: argparse.ArgumentParser) -> Iterator[str]:
    usage = [command]
    for action in arguments_of(parser):
        value = value_name(action)
        if not action.option_strings:
            usage.append({"?": f"[{value}]", "+": f"{value}..."}.get(str(action.nargs), value))
        else:
            if action.required:
                usage += [action.option_strings[-1], value]
            yield from (f"$ {command} {flag}" for flag in _flags(action, value))
    yield f"$ {' '.join(usage)}"


def _flags(action: argparse.Action, value: str) -> Iterator[str]:
    for flag in action.option_strings:
        if action.nargs == 0:
            yield flag
        else:
            default = f" (default: {action.default})" if action.default else ""
            yield f"{flag} {value}{default}"
            yield from (f"{flag} {choice}" for choice in action.choices or ())


if __name__ == "__main__":
    LISTING.write_text("".join(f"{line}\n" for line in sorted(current())), encoding="utf-8")
