"""What production is known to make of a test of the environment. None means that it is unknown."""

import re

_FLAGS = {
    "import.meta.env.PROD": True,
    "import.meta.env.DEV": False,
    "import.meta.dev": False,
    "$app/environment.dev": False,
}
# The platform sets these, and in production always to "production".
_SET_BY_PLATFORM = re.compile(r"[._](VERCEL|NODE)_ENV\Z")
_NAMES_AN_ENVIRONMENT = re.compile(
    r"((\A|[._])(?i:env|environment|stage)|[a-z]Env(ironment)?|env\.(MODE|CONTEXT))\Z"
)
_PRODUCTION = ("production", "prod")
_OTHERS = re.compile(
    "staging|stage|stg|dev|development|local|preview|deploy-preview|branch-deploy|test|testing|qa|uat"
)


def is_truthy_in_production(name: str) -> bool | None:
    return True if _SET_BY_PLATFORM.search(name) else _FLAGS.get(name)


def equals_in_production(name: str, value: str) -> bool | None:
    if _SET_BY_PLATFORM.search(name):
        return value == "production"
    if not _NAMES_AN_ENVIRONMENT.search(name):
        return None
    if value.lower() in _PRODUCTION:
        return True
    return False if _OTHERS.fullmatch(value.lower()) else None


def is_environment_flag(name: str) -> bool:
    return name in _FLAGS
