"""The package as its users see it, for the API reference and the API listing.

griffe reads the source, where each public name is defined in a private module. This moves it to
the module that exports it, writes out private aliases and bases, and drops all that is private.
"""

import re
import textwrap
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import griffe
from griffe import (
    Attribute,
    Class,
    Expr,
    ExprName,
    Function,
    Module,
    Object,
    Parameter,
    ParameterKind,
)

T = TypeVar("T", bound=Object)

Pieces: TypeAlias = list[str | ExprName]
Bindings: TypeAlias = Mapping[str, Pieces]  # what each type variable of a private base stands for

_ATTRIBUTES = re.compile(r"^Attributes:\n((?: .*\n?)+)", re.MULTILINE)
_DOCTEST = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
# "Returns" holds one paragraph, which may run over several lines.
_ONE_RESULT: griffe.GoogleOptions = {"returns_multiple_items": False}


class Facade(griffe.Extension):
    """Leaves only the public API in the package that griffe has loaded."""

    def on_package(self, *, pkg: Module, **_: Any) -> None:
        _Publisher(pkg).publish()


def public_modules(module: Module) -> Iterator[Module]:
    yield module
    for name, member in sorted(module.members.items()):
        if isinstance(member, Module) and not name.startswith("_"):
            yield from public_modules(member)


def exports(module: Module) -> list[str]:
    if module.exports is None:
        raise ValueError(f"the public module {module.path} has no __all__")
    return list(map(str, module.exports))


@dataclass
class _Written(Expr):
    """An expression as a flat row of names and punctuation."""

    pieces: Pieces

    def iterate(self, *, flat: bool = True) -> Iterator[str | Expr]:
        return iter(self.pieces)


class _Publisher:
    """Replaces the members of each public module with copies that name nothing private."""

    def __init__(self, package: Module) -> None:
        self._package = package
        self._modules = list(public_modules(package))
        # The package comes first, so a name that it re-exports ends up with its subject.
        self._homes = {
            module[name].canonical_path: module
            for module in self._modules
            for name in exports(module)
        }

    def publish(self) -> None:
        members = {
            module.path: [self._exported(module, name) for name in exports(module)]
            for module in self._modules
        }
        errors = self._package["errors"]
        for module in self._modules:
            submodules = [each for each in self._modules if each.parent is module]
            # With these in scope, the names under "Raises" become links.
            scope = [griffe.Alias(name, f"{errors.path}.{name}") for name in exports(errors)]
            module.members.clear()
            module.imports.clear()
            for member in (*scope, *submodules, *members[module.path]):
                module.members[member.name] = member
                member.parent = module

    def _exported(self, module: Module, name: str) -> Object | griffe.Alias:
        source = self._ours(module[name].canonical_path)
        assert source is not None
        home = self._homes[source.path]
        if home is not module:
            return griffe.Alias(name, f"{home.path}.{name}")
        if isinstance(source, Class):
            return self._class(source)
        if isinstance(source, Function):
            return self._function(source, {})
        assert isinstance(source, Attribute)
        return _documented(Attribute(name, value=self._written(source.value, {})), _text(source))

    def _class(self, source: Class) -> Class:
        text, notes = _without_attributes(_text(source))
        public = _documented(Class(source.name), text)
        if constructor := _constructor(source):
            public.set_member("__init__", self._function(constructor, {}))
        for owner, bindings in self._lineage(source, {}):
            public.bases += self._public_bases(owner, bindings)
            for name, member in owner.members.items():
                # What a private base leaves undocumented overrides a method of a public one.
                is_shown = owner is source or member.docstring
                if name.startswith("_") or name in public.members or not is_shown:
                    continue
                if isinstance(member, Function):
                    public.set_member(name, self._function(member, bindings))
                elif isinstance(member, Attribute):
                    attribute = self._attribute(member, bindings, constructor)
                    public.set_member(name, _documented(attribute, notes.get(name, _text(member))))
        return public

    def _function(self, source: Function, bindings: Bindings) -> Function:
        parameters = [copy(parameter) for parameter in source.parameters]
        for parameter in parameters:
            parameter.annotation = self._written(parameter.annotation, bindings)
            parameter.default = self._written(parameter.default, bindings)
        if parameters and parameters[-1].kind is ParameterKind.positional_only:
            # mkdocstrings writes the slash only before another parameter.
            parameters.append(Parameter("/", kind=ParameterKind.positional_only))
        returns = None if source.name == "__init__" else self._written(source.returns, bindings)
        public = Function(source.name, parameters=griffe.Parameters(*parameters), returns=returns)
        public.labels = source.labels & {"classmethod", "staticmethod"}
        public.overloads = [self._function(each, bindings) for each in source.overloads or ()]
        return _documented(public, _text(source))

    def _attribute(self, source: Attribute, bindings: Bindings, init: Function | None) -> Attribute:
        annotation = source.annotation
        if annotation is None and init and source.name in init.parameters:
            annotation = init.parameters[source.name].annotation
        public = Attribute(source.name, annotation=self._written(annotation, bindings))
        if annotation is None:  # a member of an enum
            public.value = source.value
        elif "property" in source.labels:
            public.labels = {"property"}
        elif "instance-attribute" not in source.labels:
            public.labels = {"class-attribute"}
        return public

    def _lineage(self, source: Class, bindings: Bindings) -> Iterator[tuple[Class, Bindings]]:
        """Yield a class and its private ancestors."""
        yield source, bindings
        for base in source.bases:
            if ancestor := self._private_class(base):
                given = [self._pieces(argument, bindings) for argument in _arguments(base)]
                variables = self._variables(*ancestor.bases)
                yield from self._lineage(ancestor, dict(zip(variables, given, strict=True)))

    def _public_bases(self, source: Class, bindings: Bindings) -> Iterator[Expr]:
        for base in source.bases:
            name, written = str(base).partition("[")[0], _Written(self._pieces(base, bindings))
            is_spent = name == "Generic" and not any(map(_is_variable, written.pieces))
            if not (self._private_class(base) or is_spent or name == "ABC"):
                yield written

    def _variables(self, *bases: str | Expr) -> list[str]:
        pieces = (piece for base in bases for piece in self._pieces(base, {}))
        return list(dict.fromkeys(str(piece) for piece in pieces if _is_variable(piece)))

    def _private_class(self, base: str | Expr) -> Class | None:
        found = self._ours(base.canonical_path) if isinstance(base, Expr) else None
        return found if isinstance(found, Class) and found.path not in self._homes else None

    def _written(self, expression: str | Expr | None, bindings: Bindings) -> Expr | None:
        return None if expression is None else _Written(self._pieces(expression, bindings))

    def _pieces(self, expression: str | Expr | None, bindings: Bindings) -> Pieces:
        """Flatten an annotation or a default, with each name as a user would write it."""
        if not isinstance(expression, Expr):
            return [str(expression)]
        if isinstance(expression, ExprName):
            return self._named(expression, bindings)
        if isinstance(expression, griffe.ExprCall) and expression.canonical_name == "FrozenByCell":
            return self._pieces(expression.arguments[0], bindings)  # to a user, just a mapping
        if isinstance(expression, griffe.ExprAttribute):
            if isinstance(self._ours(expression.canonical_path), Attribute):  # Rules.CLASSIC
                return [*self._pieces(expression.first, bindings), f".{expression.last}"]
            return self._named(expression.last, bindings)
        return [piece for part in expression for piece in self._pieces(part, bindings)]

    def _named(self, name: ExprName, bindings: Bindings) -> Pieces:
        found = self._ours(name.canonical_path)
        if found is None:
            return [ExprName(name.name, name.canonical_path.rpartition(".")[0] or None)]
        if found.path in self._homes:
            return [self._public_name(found)]
        if not isinstance(found, Attribute):
            return [ExprName(found.name, found.module.path)]
        if isinstance(found.value, griffe.ExprCall) and found.value.canonical_name == "TypeVar":
            return bindings.get(found.name, [_Variable(found.name)])
        return self._pieces(found.value, bindings)

    def _public_name(self, found: Object) -> ExprName:
        """Both games have a `View`, so such a name keeps its module in front."""
        home = self._homes[found.path]
        if sum(path.endswith(f".{found.name}") for path in self._homes) > 1 and home.parent:
            return ExprName(f"{home.name}.{found.name}", home.parent.path)
        return ExprName(found.name, home.path)

    def _ours(self, path: str) -> Object | None:
        """Return the definition behind a dotted path, or None if it is another package's."""
        package, _, rest = path.partition(".")
        if package != self._package.name:
            return None
        found = self._package[rest]
        return found.final_target if isinstance(found, griffe.Alias) else found


class _Variable(str):
    """The name of a type variable."""


def _is_variable(piece: str | ExprName) -> bool:
    return isinstance(piece, _Variable)


def _arguments(base: str | Expr) -> list[str | Expr]:
    if not isinstance(base, griffe.ExprSubscript):
        return []
    return list(base.slice.elements) if isinstance(base.slice, griffe.ExprTuple) else [base.slice]


def _constructor(source: Class) -> Function | None:
    """Return `__init__`, written or generated. One that takes a private field is private."""
    if isinstance(written := source.members.get("__init__"), Function):
        return written
    makers = " ".join(map(str, [*source.bases, *(each.value for each in source.decorators)]))
    if "attrs." not in makers and "NamedTuple" not in makers:
        return None
    fields = [
        field
        for owner in (*source.mro(), source)
        for field in owner.attributes.values()
        if "instance-attribute" in field.labels
    ]
    if any(field.name.startswith("_") for field in fields):
        return None
    is_keyword_only = "kw_only=True" in makers
    parameters = [_field_parameter(field, is_keyword_only) for field in fields]
    this = Parameter("self", kind=ParameterKind.positional_or_keyword)
    return Function("__init__", parameters=griffe.Parameters(this, *parameters))


def _field_parameter(field: Attribute, is_keyword_only: bool) -> Parameter:
    """Return the parameter that attrs generates for a field."""
    default = field.value
    if isinstance(default, griffe.ExprCall) and default.canonical_path == "attrs.field":
        keywords = [each for each in default.arguments if isinstance(each, griffe.ExprKeyword)]
        options = {keyword.name: keyword.value for keyword in keywords}
        default = options.get("default")
        is_keyword_only = is_keyword_only or options.get("kw_only") == "True"
    kind = ParameterKind.keyword_only if is_keyword_only else ParameterKind.positional_or_keyword
    return Parameter(field.name, annotation=field.annotation, default=default, kind=kind)


def _text(source: Object) -> str:
    return source.docstring.value if source.docstring else ""


def _without_attributes(text: str) -> tuple[str, dict[str, str]]:
    """Split off a class's "Attributes", so that each can stand with its type."""
    entries = textwrap.dedent("".join(_ATTRIBUTES.findall(text)))
    notes = re.findall(r"^(\w+): (.*(?:\n .*)*)", entries, re.MULTILINE)
    return _ATTRIBUTES.sub("", text), {name: " ".join(note.split()) for name, note in notes}


def _documented(public: T, text: str) -> T:
    if text:
        fenced = _DOCTEST.sub(r"```pycon\n\g<0>\n```", text)
        public.docstring = griffe.Docstring(
            fenced, parent=public, parser="google", parser_options=_ONE_RESULT
        )
    return public
