"""What a file's name says about it."""

import re

_TEMPLATE = (
    "j2|jinja|jinja2|njk|liquid|erb|eex|heex|ejs|hbs|handlebars|mustache|twig|tera|tmpl|tpl|gotmpl"
    "|template|in"
)
_VARIANT = r"robots([-_.][^/]*)?"
# .pre-commit-hooks.yaml repeats these two, and a test keeps them alike.
ROBOTS_NAME = (
    rf"({_VARIANT}\.(te?xt(\.({_TEMPLATE}))?|njk|liquid)|robots\.({_TEMPLATE})|robot\.txt)"
)
EXPECT_NAME = rf"({_VARIANT}|robot)\.expect"
_STAGING = {"staging", "stage", "dev", "development", "preview", "test", "qa", "uat"}


def is_robots(name: str) -> bool:
    return re.fullmatch(ROBOTS_NAME, name, re.IGNORECASE) is not None


def is_robots_expect(name: str) -> bool:
    return re.fullmatch(EXPECT_NAME, name, re.IGNORECASE) is not None


def is_expect(name: str) -> bool:
    return name.lower().endswith(".expect")


def is_near_miss(name: str) -> bool:
    return name != "robots.txt" and name.lower() in ("robots.txt", "robot.txt", "robots.txt.txt")


def is_source_code(path: str) -> bool:
    """Code that generates a robots.txt, such as robots.ts or robots.txt/route.js."""
    pattern = r"(^|/)robots(\.txt(/[^/]+)?)?\.([cm]?[jt]sx?|py|rb|php|go)\Z"
    return re.search(pattern, path, re.IGNORECASE) is not None


def has_template_suffix(name: str) -> bool:
    return name.lower().rpartition(".")[2] in _TEMPLATE.split("|")


def expect_name(name: str) -> str | None:
    """The name of the expect file that applies to NAME.txt and its templates."""
    stem = name.rpartition(".")[0] if has_template_suffix(name) else name
    if stem.lower().endswith((".txt", ".text")):
        stem = stem.rpartition(".")[0]
    return f"{stem}.expect" if stem and stem != name else None


def is_served_as_is(path: str) -> bool:
    *folders, name = path.split("/")
    return not has_template_suffix(name) and not {"public", "static"}.isdisjoint(folders)


def is_for_staging(path: str) -> bool:
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", path)
    return not _STAGING.isdisjoint(word.lower() for word in words)
