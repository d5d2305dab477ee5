"""Knight's tours: by the method that a person can learn, and by computer search."""

from chesslessons.tours.card import CARD
from chesslessons.tours.key import CARD_KEY
from chesslessons.tours.method import allowed_moves, broken_rule
from chesslessons.tours.planning import basic_tour, challenge_tour
from chesslessons.tours.search import NoTour, SearchLimit, search_tour
from chesslessons.tours.tour import Tour

__all__ = [
    "CARD",
    "CARD_KEY",
    "NoTour",
    "SearchLimit",
    "Tour",
    "allowed_moves",
    "basic_tour",
    "broken_rule",
    "challenge_tour",
    "search_tour",
]
