"""Jinja's filters over lists, with the same results. Its own look a test up again for each item."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

from jinja2 import Environment, filters, pass_context
from jinja2.runtime import Context

Filter = Callable[..., Any]


def _reader(jinja: Environment, attribute: Any) -> Callable[[Any], Any]:
    if type(attribute) is str and attribute.isidentifier():
        return lambda item: jinja.getitem(item, attribute)
    return filters.make_attrgetter(jinja, attribute)


def _sieve(usual: Filter, *, keeps: bool, by_attribute: bool) -> Filter:
    @pass_context
    def sieve(context: Context, items: Any, /, *given: Any, **named: Any) -> Iterator[Any]:
        jinja, asked = context.environment, given[by_attribute:]
        test: Any = jinja.tests.get(asked[0]) if asked else operator.truth
        if named or len(given) < by_attribute or test is None or hasattr(test, "jinja_pass_arg"):
            yield from usual(context, items, *given, **named)
        elif items:
            read, rest = _reader(jinja, given[0]) if by_attribute else None, asked[1:]
            for item in items:
                if bool(test(read(item) if read else item, *rest)) is keeps:
                    yield item

    return sieve


@pass_context
def _map(context: Context, items: Any, /, *given: Any, **named: Any) -> Iterator[Any]:
    if given or len(named) != 1 or "attribute" not in named:
        return iter(filters.sync_do_map(context, items, *given, **named))
    return map(_reader(context.environment, named["attribute"]), items or ())


# Each of Jinja's own also asks first whether it is to be asynchronous.
QUICKER: dict[str, Filter] = {
    "first": filters.sync_do_first,
    "join": filters.sync_do_join,
    "list": list,
    "map": _map,
    "reject": _sieve(filters.sync_do_reject, keeps=False, by_attribute=False),
    "rejectattr": _sieve(filters.sync_do_rejectattr, keeps=False, by_attribute=True),
    "select": _sieve(filters.sync_do_select, keeps=True, by_attribute=False),
    "selectattr": _sieve(filters.sync_do_selectattr, keeps=True, by_attribute=True),
    "sum": filters.sync_do_sum,
    "unique": filters.sync_do_unique,
}
