"""The card as a reader sees it."""

import re
from html import unescape

import pytest
from IPython.core.formatters import DisplayFormatter

from chesslessons.tours import CARD, CARD_KEY


def shown(card):
    html = DisplayFormatter().format(card)[0]["text/html"]
    return unescape(re.sub("<.*?>", "", html))


def test_the_card_shows_every_rule_with_the_key_and_a_map():
    text = shown(CARD)
    assert all(rule.text in text for rule in CARD)
    assert all(line.split(": ", 1)[1] in text for line in CARD_KEY[1:])
    assert "the long way round" in text and "away from the door" in text
    assert "8◆■□◇◆■□◇" in text and "◆ left-hand diamond" in text


@pytest.mark.parametrize(
    ("last", "later_words"), [(2, "goal|middle|outer|side|twin"), (5, "bridge|door|opening")]
)
def test_the_first_rules_are_a_card_without_the_words_of_later_ones(last, later_words):
    assert CARD[last - 1].text in shown(CARD[:last])
    assert not re.search(later_words, shown(CARD[:last]), re.IGNORECASE)


def test_the_card_is_still_a_tuple_of_rules_that_print():
    assert len(CARD) == 10 and CARD[:2] == (CARD[0], CARD[1])
    assert str(CARD).startswith(f"{CARD[0]}\n{CARD[1]}\n")
