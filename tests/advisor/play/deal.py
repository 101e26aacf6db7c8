"""One whole deal. Seat 1 makes 10H with 147 card points. Seat 3 has belote, and seat 2 a terz in spades."""

HANDS = ("AT.AJ97.K.8", "987.8.AT.KJ", "K.KQ.Q97.A7", "QJ.T.J8.TQ9")
AUCTION = "10H pass pass pass"
TRICKS = (
    *("JH 8H QH 10H", "AS 7S KS JS", "8C JC AC 9C", "7D 8D KD AD"),
    *("10D 9D JD 7H", "10S 8S 7C QS", "9H 9S KH QC", "AH KC QD 10C"),
)
PLAYED = " ".join(TRICKS)


def first(count):
    return " ".join(PLAYED.split()[:count])
