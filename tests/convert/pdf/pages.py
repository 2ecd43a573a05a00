"""What the tests of PDF prose and of PDF tables share."""

from fetchwell import extract
from tests.convert.builders import pdf

LEFT = [
    "The gauge stands at the end of the north pier,",
    "where the water is deep at every state of the",
    "tide and no boat can moor against it. A keeper",
    "visits once a week to clear away the weed and",
]

RIGHT = [
    "to compare its reading with the painted staff",
    "on the wall. Any difference of more than two",
    "centimetres is written down and sent on to the",
    "office on the same day.",
]

XS = (72, 200, 300)


def read(*drawings, **options):
    return extract(pdf(list(drawings), **options)).markdown
