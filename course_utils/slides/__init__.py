"""The worked examples on two university slide decks, and a ledger of every result they print.

Deck A is "Evaluation Metrics of Prediction Models" (Panagiotis Symeonidis, University of the
Aegean). Deck B is "Supervised Learning Model Evaluation and Evaluation Metrics" (Artificial
Intelligence for Medicine II, Spring 2025).
"""

from ._examples import buy_computer, five_hits, good_bad, heights, one_hit, retrieval, ten_scores
from ._ledger import check, check_by_hand, check_rule, confirm, ledger

__all__ = [
    "buy_computer",
    "check",
    "check_by_hand",
    "check_rule",
    "confirm",
    "five_hits",
    "good_bad",
    "heights",
    "ledger",
    "one_hit",
    "retrieval",
    "ten_scores",
]
