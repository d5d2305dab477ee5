"""Knight's tours: by the method that a person can learn, and by computer search."""

from chesslessons.tours.planning import basic_tour, challenge_tour
from chesslessons.tours.search import NoTour, SearchLimit, search_tour
from chesslessons.tours.tour import Tour

__all__ = ["NoTour", "SearchLimit", "Tour", "basic_tour", "challenge_tour", "search_tour"]
