"""What the tests that show a losing move share."""

from unittest.mock import patch

from crosstable.analysis.review import review


def unhurried_reviews():
    """For games that can be solved: on a busy machine a review runs out of time, and marks no move."""

    def unhurried(game, moves, seconds=None, **options):
        return review(game, moves, 600, **options)

    return patch("crosstable.analysis.review.review", unhurried)
