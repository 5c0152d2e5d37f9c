"""The engine's short cuts draw what Jinja itself would, and fail where it would."""

from collections import Counter
from types import SimpleNamespace

import jinja2
import pytest

from guildhall.drawing.engine import Engine


class Asker:
    @jinja2.pass_context
    def __call__(self, context, name):
        return context[name]


NAMES = {
    "cards": [
        {"name": "<a>", "worth": 0, "on": {"at": 1}, "items": "key"},
        SimpleNamespace(name="b", worth=2, on={"at": None}),
    ],
    "pairs": [(1, "x"), (0, "y")],
    "counts": Counter(total=3, other=1),
    "ask": jinja2.pass_context(lambda context, name: context[name]),
    "asker": Asker(),
}
TEXTS = [
    "{{ cards[0].name }} {{ cards[1].on.at }} {{ cards[0].items() | list | length }}",
    "{{ counts.total() }} {{ counts.other }} {{ cards[0].lost is defined }}",
    "{{ cards[0].lost }}",
    "{{ lost.name }}",
    "{{ lost() }}",
    "{{ 'a' if not cards }}|{{ 'a' if not cards else '<' if pairs }}|{{ ('a' if 0) is defined }}",
    "{% for n in (1, 2) %}{% set m = n * 2 %}{{ ask('m') }}{{ asker(name='m') }}{% endfor %}",
    "{% block b %}{% set m = 5 %}{{ ask('m') }}{{ asker('m') }}{% endblock %}",
    "{% for n in [[1], 2] recursive %}{{ loop(n) if n is iterable else n }}{% endfor %}",
    "{% macro m(a, b='<') %}{{ a }}{{ b }}{% endmacro %}{{ m('>') }}{{ m(1, b=2) }}{{ m(*[3]) }}",
    "{% autoescape false %}{{ cards[0].name.upper() }}{% endautoescape %}{{ '<'.strip() }}",
    "{{ cards | selectattr('worth') | map(attribute='name') | join }}",
    "{{ cards | rejectattr('name', 'in', ['b']) | map(attribute='on.at') | list }}",
    "{{ cards | selectattr('lost', 'defined') | list }} {{ pairs | selectattr(0) | list }}",
    "{{ cards | selectattr('lost') | list }}",
    "{{ cards | map(attribute='lost', default=1) | sum }} {{ ['a'] | map('upper') | first }}",
    "{{ [0, 1, 1] | select | unique | list }} {{ [1, 2] | reject('divisibleby', num=2) | list }}",
    "{{ ['odd', 'lost'] | select('test') | list }} {{ none | select | list }}",
    "{{ [1] | select('lost') | list }}",
    "{{ [1] | selectattr | list }}",
    "{{ [] | first is defined }} {{ none | map(attribute='a') | list }}",
    "{{ '<' ~ 1 ~ none ~ pairs }} {{ '<' ~ ('<b>' | safe) ~ 1.5 ~ pairs ~ cards[0].name }}",
    "{{ 'a' ~ lost }}",
    "{{ cards[1]['name'] }} {{ pairs[-1][1:] }} {{ pairs[5] is defined }} {{ counts['none'] }}",
    "{{ pairs[5] }}",
    "{{ 1 is none }} {{ cards[1].on.at is none }} {{ lost is not none }}",
    "{{ none if pairs else 1 }} {{ '<'.strip() if pairs else '>' }} {{ pairs[0] if pairs }}",
    "{% macro m(a) %}{{ a.upper() }}{{ '&' if a }}{% endmacro %}{{ m(m('<')) }}{{ m('<') ~ '<' }}",
]


def outcome(jinja, text):
    try:
        return jinja.from_string(text).render(NAMES)
    except jinja2.TemplateError as error:
        return type(error), str(error)


@pytest.mark.parametrize("text", TEXTS)
def test_it_draws_as_jinja_does(text):
    usual = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    assert outcome(Engine(None), text) == outcome(usual, text)
