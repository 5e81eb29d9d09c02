"""House rules: variations that are off unless the host turns them on."""

from enum import StrEnum


class HouseRule(StrEnum):
    """A house rule. Each value is its name in flags, on the wire and in transcripts."""

    MUST_COVER = "must-cover"
    FIVE_CARD_MINIMUM = "five-card-minimum"
    FIRST_OUT = "first-out"


HouseRules = tuple[HouseRule, ...]

# As the screens and the help explain them.
MEANINGS = {
    HouseRule.MUST_COVER: "you may play your lowest only if you cannot cover",
    HouseRule.FIVE_CARD_MINIMUM: "no hand has fewer than five cards",
    HouseRule.FIRST_OUT: "the first player out ends it; lowest score wins",
}
