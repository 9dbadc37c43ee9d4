from unittest.mock import Mock

import pytest

from course_tools.runner.reading.prose import own_words

REREAD = "*Reread: [Lecture 2, section 1: Signs](../notebooks/02.ipynb)*"


@pytest.mark.parametrize(
    "handed_out",
    [
        REREAD,
        "*Reread: [Lecture 2, section 1: Signs](../notebooks/02.ipynb#1.-Signs-(5-min))*",
        "*Reread: Lecture 2, section 1: Signs*",
    ],
)
def test_a_statement_is_not_the_students_own_wherever_its_links_lead(handed_out):
    scheme = Mock(statements=REREAD)
    own = "See [my source](https://example.org)."
    assert own_words(scheme, f"{handed_out}\n\n{own}") == own
