"""The grammar of conditions."""

from collections.abc import Callable
from functools import cache

import pyparsing as pp

from etcdlogdoctor import units
from etcdlogdoctor.rulebook.conditions import MAX_BURST, OPERATORS, Burst, Condition, Logic, Test
from etcdlogdoctor.rulebook.texts import NAME

_HELP = 'Write it like: took > 1s and not error contains "EOF"'


@cache
def parse_condition(source: str) -> Condition:
    """Raises ValueError with the reason."""
    try:
        condition: Condition = _grammar().parse_string(source, parse_all=True)[0]
    except pp.ParseBaseException as error:
        rest = source[error.loc :].strip()
        raise ValueError(f"cannot read the condition at {repr(rest[:40]) if rest else 'its end'}. {_HELP}") from None
    except RecursionError:
        raise ValueError("the condition is nested too deeply") from None
    return condition


def _test(tokens: pp.ParseResults) -> Test:
    test = Test(*tokens)
    if test.operator == "contains" and not isinstance(test.literal, str):
        raise ValueError(f"'contains' needs quoted text. {_HELP}")
    if test.operator[:1] in ("<", ">") and isinstance(test.literal, str):
        raise ValueError(f"'{test.operator}' needs a number, without quotes. {_HELP}")
    return test


def _burst(tokens: pp.ParseResults) -> Burst:
    if not 2 <= int(tokens[0]) <= MAX_BURST:
        raise ValueError(f"'N times within T' takes N from 2 to {MAX_BURST}")
    return Burst(int(tokens[0]), tokens[1])


def _amount(tokens: pp.ParseResults) -> float:
    text: str = tokens[0]
    amount = units.quantity(text.removesuffix("%"))
    if amount is None:
        raise ValueError(f"'{text}' has no known unit. Use ms, s, m, h, d, KB to TB, KiB to TiB or %")
    return units.Share(amount / 100) if text.endswith("%") else amount


def _joined(word: str) -> Callable[[pp.ParseResults], Condition]:
    return lambda tokens: tokens[0] if len(tokens) == 1 and word != "not" else Logic(word, tuple(tokens))


@cache
def _grammar() -> pp.ParserElement:
    def word(text: str) -> pp.ParserElement:
        return pp.Keyword(text, ident_chars=pp.identbodychars + "-").suppress()

    version = pp.Regex(r"\d{1,4}\.\d{1,4}\.\d{1,4}").set_parse_action(lambda tokens: [units.release(tokens[0])])
    amount = pp.Regex(r"-?\d[\w.]*%?").set_parse_action(_amount)
    quoted = pp.QuotedString('"', esc_char="\\") | pp.QuotedString("'") | pp.one_of("true false", as_keyword=True)
    name = ~(word("and") | word("or") | word("not")) + pp.Regex(NAME)

    condition = pp.Forward()
    test = (name + pp.Opt(pp.one_of(list(OPERATORS)) - (version | amount | quoted))).set_parse_action(_test)
    burst = (pp.Regex(r"\d{1,9}") + word("times") - word("within") - amount).set_parse_action(_burst)
    atom = pp.Forward()
    negation = (word("not") - atom).set_parse_action(_joined("not"))
    atom <<= negation | burst | test | pp.Suppress("(") - condition - pp.Suppress(")")
    conjunction = (atom + pp.ZeroOrMore(word("and") - atom)).set_parse_action(_joined("and"))
    condition <<= (conjunction + pp.ZeroOrMore(word("or") - conjunction)).set_parse_action(_joined("or"))
    return condition
