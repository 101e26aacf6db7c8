from benchmarks.arena.bidding.outsiders import summary


def test_the_error_at_learned_tables_counts_how_far_the_logs_differ():
    # The contracts alone give an error of 5.8, and the two logs one of 10.
    assert summary(made=[1, 1, 1, 1], mixed=[70, 70, 70, 70], learned=[70, 90, 70, 90], logs=2) == [
        "gap at mixed    -30.0 ± 0.0, in 4 contracts",
        "gap at learned  -20.0 ± 11.5, over 2 logs",
        "shift           +10.0 ± 10.0",
        "shift by log    +0.0 +20.0, spread 14.1",
    ]
