"""What a template's expression comes to in production, if it plainly tests the environment."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple


class Environment(NamedTuple):
    """A variable that holds the name of the environment."""

    variable: str


# A truth value, the environment's name, literal text, a list of such texts, or None if unknown.
Value = bool | Environment | str | frozenset[str] | None
# Words and operators, with a list for each pair of brackets.
_Tokens = Sequence["str | _Tokens"]

# No plain test is longer, and this bounds the recursion.
_LONGEST = 300
_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[\w$@.:-]+\??|[=!]==?|&&|\|\||\?\?|\S""")
_FLAGS = {
    r"(.*\.)?hugo\.IsProduction|Rails\.env\.production\?|import\.meta\.env\.PROD": True,
    r"(.*\.)?(hugo|[sS]ite)\.Is(Development|Server)|(Rails\.env|Sinatra\w*)\.(development|test"
    r"|staging|local)\?|import\.meta\.env\.DEV|settings\.DEBUG|app\.debug": False,
}
_ENVIRONMENT = re.compile(
    r"(.*[._$@])?(?i:env|environment)(_name)?|.*[a-z]Env(ironment)?|.*\b(?i:env)\.CONTEXT"
    r"|eleventy\.env\.runMode|.*ELEVENTY_RUN_MODE"
)
# Their tools call production "production", and nothing else.
_NAMED_BY_A_TOOL = re.compile(
    r"(?i)(.*\.)?((jekyll|hugo)\.environment|rails\.env|(node|rails|jekyll|hugo)_env)"
)
_NAMED_BY_A_HOST = ("VERCEL_ENV", "CONTEXT")
_ELSEWHERE = re.compile(
    r"dev(elop(ment)?)?|stag(e|ing)|(deploy-)?preview|branch-deploy|test(ing)?|qa|uat|local"
    r"|pre-?prod(uction)?|sandbox"
)


def value_in_production(expression: str, is_prefix: bool, variables: Mapping[str, Value]) -> Value:
    if len(expression) > _LONGEST:
        return None
    stack: list[list[str | _Tokens]] = [[]]
    for token in _TOKEN.findall(_plainly(expression, is_prefix)):
        if token in "([":
            stack.append([])
        elif token in ")]" and stack[1:]:
            inner = stack.pop()
            stack[-1].append([*inner, ","] if token == "]" else inner)
        else:
            stack[-1].append(token)
    if stack[1:]:
        return None
    return (_prefix if is_prefix else _infix)(stack[0], variables)


def _plainly(expression: str, is_prefix: bool) -> str:
    """With one spelling for an environment variable, a key and a list of words."""
    name = r"""["'](\w+)["']"""
    if is_prefix:
        return re.sub(rf"(?:os\.Getenv|getenv)\s+{name}", r"env.\1", expression)
    lookup = r"""(?:ENV\s*\.fetch|[\w.]*get_?env)\s*\(|lookup\(["'][\w.]*env["'],"""
    for spelling, plain in (
        (rf"""(?:{lookup})\s*{name}(?:\s*,\s*["'][\w-]*["'])?\s*\)""", r"env.\1"),
        (rf"(?<=[\w)])(?<!\bin)\s*\[\s*{name}\s*\]", r".\1"),
        (r"(?<=[\w\])])\s*[?&]?\s*\.\s*(?=\w)", "."),
        (r"""\|\s*(?:(?:default|d)\s*(?:\([^()]*\)|:\s*["'][\w-]*["'])|lower|downcase)""", ""),
        (r"Mix\.env\s*\(\s*\)", "Mix.env"),
    ):
        expression = re.sub(spelling, plain, expression)
    return re.sub(r"%[wi][\[(]([^\])]*)[\])]", lambda words: str(words[1].split()), expression)


def _infix(tokens: _Tokens, variables: Mapping[str, Value]) -> Value:
    def parts(*operators: str) -> list[Value]:
        return [_infix(part, variables) for part in _split(tokens, operators) if part]

    def has(*operators: str) -> bool:
        return any(operator in tokens for operator in operators)

    # Liquid gives `and` no precedence over `or`, as the others do.
    if has("?", "if", "unless") or (has("and") and has("or")):
        return None
    if has(","):
        return _texts(parts(","))
    if has("or"):
        return _any(parts("or"))
    if has("and"):
        return _all(parts("and"))
    match tokens:
        case ["not", *rest]:
            return _not(_infix(rest, variables))
    if has("||", "??"):
        return _any(parts("||", "??"))
    if has("&&"):
        return _all(parts("&&"))
    if has("==", "===", "!=", "!=="):
        is_equal = _equal(parts("==", "===", "!=", "!=="))
        return is_equal if has("==", "===") else _not(is_equal)
    match tokens:
        case [left, "not", "in", right]:
            return _not(_infix([left, "in", right], variables))
        case [left, "in", right] | [right, ".includes" | ".include?", left]:
            return _among(_infix([left], variables), _infix([right], variables))
        case ["!", *rest]:
            return _not(_infix(rest, variables))
        case [str(word)]:
            return _word(word, variables)
        case [inner]:
            return _infix(inner, variables)
    return None


def _prefix(tokens: _Tokens, variables: Mapping[str, Value]) -> Value:
    value: Value = None
    # In a pipeline, each result is the last argument of the next command.
    for index, command in enumerate(_split(tokens, ("|",))):
        values = [
            _word(each, variables) if isinstance(each, str) else _prefix(each, variables)
            for each in command
        ]
        value = _call(command[0], values + [value] * bool(index)) if command else None
    return value


def _call(function: str | _Tokens, values: list[Value]) -> Value:
    match function, values[1:]:
        case _, []:
            return values[0]
        case "not", [value]:
            return _not(value)
        case "and", arguments:
            return _all(arguments)
        case "or", arguments:
            return _any(arguments)
        case "eq", [first, *others] if others:
            return _any([_equal([first, other]) for other in others])
        case "ne", arguments:
            return _not(_equal(arguments))
        case "in", [texts, value]:
            return _among(value, texts)
        case "slice", arguments:
            return _texts(arguments)
        case ("default", [str(), Environment() as value]) | ("lower", [Environment() as value]):
            return value
    return None


def _split(tokens: _Tokens, operators: Sequence[str]) -> list[_Tokens]:
    parts: list[list[str | _Tokens]] = [[]]
    for token in tokens:
        if token in operators:
            parts.append([])
        else:
            parts[-1].append(token)
    return list(parts)


def _word(word: str, variables: Mapping[str, Value]) -> Value:
    if word[0] in "\"':":
        return word.strip("\"':")
    if word in variables:
        return variables[word]
    for pattern, value in _FLAGS.items():
        if re.fullmatch(pattern, word):
            return value
    return Environment(word) if _ENVIRONMENT.fullmatch(word) else None


def _equal(values: list[Value]) -> bool | None:
    match values:
        case [Environment(variable), str(name)] | [str(name), Environment(variable)]:
            return is_production(variable, name)
    return None


def is_production(variable: str, name: str) -> bool | None:
    """Whether a variable that names the environment has this value in production."""
    if variable.endswith(("runMode", "RUN_MODE")):
        return name == "build"
    if variable.endswith(_NAMED_BY_A_HOST):
        return name == "production"
    if _ELSEWHERE.fullmatch(name.lower()):
        return False
    if _NAMED_BY_A_TOOL.fullmatch(variable):
        return name == "production" or None
    return name.lower() in ("production", "prod") or None


def _among(value: Value, texts: Value) -> Value:
    return _any([_equal([value, text]) for text in texts]) if isinstance(texts, frozenset) else None


def _texts(values: list[Value]) -> Value:
    texts = [value for value in values if isinstance(value, str)]
    return frozenset(texts) if texts and texts == values else None


def _not(value: Value) -> bool | None:
    return not value if isinstance(value, bool) else None


def _any(values: list[Value]) -> Value:
    match values:
        # A default, as in `process.env.NODE_ENV || "development"`.
        case [Environment() as environment, str()]:
            return environment
    if any(value is True for value in values):
        return True
    return False if values and all(value is False for value in values) else None


def _all(values: Iterable[Value]) -> bool | None:
    return _not(_any([_not(value) for value in values]))
