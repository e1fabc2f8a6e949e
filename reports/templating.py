"""The one place that turns templates into HTML. Everything is escaped unless a template says otherwise."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

TEMPLATES = Path(__file__).with_name("templates")

_ENVIRONMENT = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template_name: str, **values: object) -> str:
    return _ENVIRONMENT.get_template(template_name).render(**values)


@cache
def macro(template_name: str, name: str) -> Callable[..., Markup]:
    return cast(Callable[..., Markup], getattr(_ENVIRONMENT.get_template(template_name).module, name))
