"""What is held against a call whose simulated gain may rest on fooling the table."""

import numpy as np

from advisor.analysis.statistics import Floats

# The model may think a call ordinary, such as a low bid on a strong hand, but it misjudges freak hands.
_MOST_EXCUSED = 7.0

# A call within this much of the soundest is not doubted. Past it doubt bends up steeply, and then eases
# to the gap itself, which outweighs what fooling the table gains.
_FREE_GAP, _BEND, _SLOPE, _PLATEAU = 1.5, 1.5, 3.0, 18.0

# A jump gains by shutting out opponents who compete as hard as the model's. Its risk is there at any table.
_NEEDLESS_RISK = 35.0


def doubts_for(face_values: Floats, regrets: Floats, added_risks: Floats) -> Floats:
    """By how far each call's face value is below the best, less what the model bidder excuses, and by its risk."""
    face_gaps = face_values.max() - face_values
    gap = np.clip(regrets, face_gaps - _MOST_EXCUSED, face_gaps)
    beyond = np.maximum(gap - _FREE_GAP, 0)
    rising = _SLOPE * np.where(beyond < _BEND, beyond * beyond / (2 * _BEND), beyond - _BEND / 2)
    eased = np.maximum(_PLATEAU * rising / np.sqrt(_PLATEAU * _PLATEAU + rising * rising), np.minimum(gap, rising))
    return eased + _NEEDLESS_RISK * added_risks


def beyond_losses(doubts: Floats, losses: Floats) -> Floats:
    """The doubt left for calls that lose even in the simulation, or their fault would be counted twice.

    Loss and doubt then come to a little more than the greater of the two.
    """
    doubt_squared, loss_squared = doubts * doubts, losses * losses
    greater = np.sqrt(np.sqrt(doubt_squared * doubt_squared + loss_squared * loss_squared))
    return np.clip(greater - losses, 0, doubts)
