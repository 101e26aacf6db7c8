"""Sheets that read in two ways, and the option that says what is where."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import InputError, Rules
from advisor.batch.analyse import question_in
from advisor.sheets.columns import Wanted
from advisor.sheets.given import laid_out
from advisor.sheets.readers.delimited import read_delimited
from tests.advisor.batch.files import workbook

H, G = "AT.AJ97.K.8", "K8.J97.A8.7"


def options_in(text):
    return re.findall('--columns "(.*?)"', str(text))


@pytest.fixture
def said(read):
    """What the first row says."""
    return lambda content, **options: read(content, **options)[0][0].given


def hand(cards=H, **more):
    return {"hand": cards, **more}


TWO_WAYS = [
    (f"hand,call,,hand 2,call 2\n{H},8H,,{G},9H", hand(call="8H"), hand(G, call="9H")),
    (f"hand 1,call 1,hand 2,call 2\n{H},8H,{G},9H", hand(call="8H"), hand(G, call="9H")),
    (f"Место;Рука;;Место;Рука\n1;{H};;2;{G}", hand(seat="1"), hand(G, seat="2")),
    (f"cards,bids,,cards,bids\n{H},8H,9S,{G},9H", hand(auction="8H, 9S"), hand(G, auction="9H")),
    (
        "♠,♥,♦,♣,♠,♥,♦,♣\nAT,AJ97,K,8,K8,J97,A8,7",
        hand("S AT; H AJ97; D K; C 8"),
        hand("S K8; H J97; D A8; C 7"),
    ),
    (
        f"Рука;Справа;Партнёр\n{H};9 пики;8 черви",
        hand(partner="8 черви", right="9 пики"),
        hand(auction="8 черви, 9 пики"),
    ),
    (
        "hand,,,,,,,,\nJH,as,9H,8H,7H,7S,8S,9S,JS",
        hand("JH, as, 9H, 8H, 7H, 7S, 8S, 9S"),
        hand("JH, 9H, 8H, 7H, 7S, 8S, 9S, JS"),
    ),
    (f"hand,Партнёр\n{H},8H", hand(partner="8H"), hand(auction="8H, pass")),
    (f"hand,auction,\n{H},8S,x\n{G},8S,", hand(auction="8S"), hand(auction="8S, x")),
    (f"hand,auction,,\n{H},8S,p,9S", hand(auction="8S, 9S"), hand(auction="8S, p, 9S")),
    (f"hand,auction,,\n{H},8S,9D,10Z", hand(auction="8S, 9D"), hand(auction="8S, 9D, 10Z")),
    (f"hand,auction,\n{H},8S,pass\n{G},8S,fail", hand(auction="8S"), hand(auction="8S, pass")),
    (f"hand,auction,note,\n{H},8S,good,9S", hand(auction="8S"), hand(auction="8S, 9S")),
    (f"hand,auction,\n{H},8S,9H\n{G},8S pass,9H", hand(auction="8S"), hand(auction="8S, 9H")),
    (f"hand,bid,\n{H},8S,9S", hand(call="8S"), hand(auction="8S, 9S")),
    (f"hand,call,call,call\n{H},8S,9D,10S", hand(call="8S"), hand(auction="8S, 9D, 10S")),
    (f"hand,call,call 2,call 3\n{H},8S,9D,10S", hand(call="8S"), hand(auction="8S, 9D, 10S")),
    (f"hand,best 1,best 2\n{H},8S,9S", hand(), hand(auction="8S, 9S")),
    (f"hand,1,2\n{H},p,x", hand(), hand(auction="p, x")),
    (f"hand,auction,seat,auction\n{H},8S,2,9S", hand(auction="8S", seat="2"), hand(auction="9S", seat="2")),
    (f"hand,bid,заявка\n{H},8S,9S", hand(call="8S"), hand(call="9S")),
    (f"hand,Score (NS:EW)\n{H},1:2", hand(match_score="1:2"), hand(reversed_score="1:2")),
    (f"hand,partner\n{H},8 черви", hand(partner="8 черви"), hand(auction="8 черви, pass")),
    (f"hand,partner\n{H},8H\n{G},JS", hand(partner="8H"), hand(auction="8H, pass")),
    (f"hand,score\n{H},26:3\n{G},0:66\n{G},20:12", hand(match_score="26:3"), hand()),
    (f"hand,Счёт (они:мы)\n{H},0:24:00", hand(reversed_score="0:24:00"), hand()),
    (f"hand,them\n{H},1:2", hand(match_score="1:2"), hand(reversed_score="1:2")),
]


@pytest.mark.parametrize(("content", "first", "second"), TWO_WAYS, ids=[case[0].split("\n")[0] for case in TWO_WAYS])
def test_two_readings_are_refused_with_the_option_for_each(said, content, first, second):
    with pytest.raises(InputError) as refusal:
        said(content)
    assert [said(content, columns=option) for option in options_in(refusal.value)] == [first, second]


@pytest.mark.parametrize("name", ["partner", "left", "Справа"])
def test_a_lone_card_in_any_row_without_an_auction_is_refused(read, name):
    content = f"hand,auction,{name}\n" + f"{H},8S,KH\n" * 40 + f"{G},-,10♥\n"
    with pytest.raises(InputError, match=r"Line 42: .* a card or a bid") as refusal:
        read(content)
    (option,) = options_in(refusal.value)
    assert list(read(content, columns=option)[0][-1].given.values()) == [G, "10♥"]


@pytest.mark.parametrize(
    ("name", "scores"),
    [("match_score", ["26:3"]), ("Счёт матча", ["26:3"]), ("score", ["0:23"]), ("score", ["26:3", "30:25"])],
)
def test_a_score_that_is_the_matchs_is_not_refused(said, name, scores):
    assert said(f"hand,{name}\n" + "".join(f"{H},{each}\n" for each in scores)) == hand(match_score=scores[0])


@pytest.mark.parametrize("columns", [None, "hand=A"])
def test_a_logs_own_columns_always_arrive(said, columns):
    content = f"hand,partner,house_rules,blot_source\n{H},8H,traditional,live"
    assert said(content, columns=columns) == hand(partner="8H", house_rules="traditional", blot_source="live")


def test_dated_facts_are_holdings(said):
    assert said(f'hand,Партнёр\n{H},"2 aces, hundred @7"') == hand(partner="2 aces, hundred @7")


@pytest.mark.parametrize("cells", [["AC 8C 7C QC oops"], ["AC 8C", "forgot", "lost it"]])
def test_notes_do_not_cost_a_log_its_played_column(read, cells):
    rows, _notices = read("hand,played\n" + "".join(f"{H},{cell}\n" for cell in cells))
    assert [row.given["played"] for row in rows] == cells


@pytest.mark.parametrize("columns", [None, "hand=A", "hand=A, played=B:C"])
def test_a_log_with_two_columns_of_cards_loses_none(read, columns):
    content = f"hand,played,blot_played\n{H},AC 8C,\n{H},,KD 7D\n{H},AC 8C,KD 7D\n"
    old, new, both = read(content, columns=columns)[0]
    assert (old.given["played"], new.given["played"]) == ("AC 8C", "KD 7D")
    assert "differ" in str(both.problem)


def test_with_no_auction_a_bid_would_be_left_out(said):
    with pytest.raises(InputError) as refusal:
        said(f"hand,Партнёр\n{H},8H", no_auction=True)
    assert options_in(refusal.value) == ["hand=A, partner=B", "hand=A"]


def test_a_refusal_comes_before_any_work(batch, tmp_path):
    assert batch(TWO_WAYS[0][0], "-o", tmp_path / "out.csv").refused("two tables", '--columns "hand=D, call=E"')
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize(
    ("content", "expected", "warning"),
    [
        (f"hand,call,\n{H},10H,\n{G},8H,x", hand(call="10H"), ""),
        (f"hand,auction,call,\n{H},8S,10H,p", hand(auction="8S", call="10H"), ""),
        (f"hand,call,\n{H},8S,9S", hand(call="8S"), 'give --columns "hand=A, auction=B:C"'),
        (f"hand,bid,call\n{H},8S,9S", hand(call="9S"), '"bid" looks like calls'),
        (f"hand,partner\n{H},8H 9S", hand(partner="8H 9S"), "is read as a card"),
        (f"hand,partner\n{H},8H 9S\n{G},JS", hand(partner="8H 9S"), ""),
        (f"hand,auction,partner\n{H},8S,8H", hand(auction="8S", partner="8H"), ""),
        (f"hand,cards\n{H},AS 10S AH JH 9H 7H KD 8C", hand(), ""),
        (f"hand,the other\n{H},{G}", hand(), "looks like hands"),
    ],
    ids=range(9),
)
def test_our_own_names_mean_that_whatever_stands_beside_them(read, content, expected, warning):
    rows, notices = read(content)
    assert (rows[0].given, warning in notices, bool(notices)) == (expected, True, bool(warning))


def test_every_notice_of_a_column_taken_says_how_to_undo_it(read, said):
    content = f"Карты,auction,,score,Справа,Игрок\n{H},8S,9S,26:40,JS,Ани"
    whole = hand(auction="8S, 9S", match_score="26:40", right="JS", player="Ани")
    rows, notices = read(content, names_player=True)
    undone = [{key: cell for key, cell in whole.items() if key != role} for role in ("match_score", "right", "player")]
    assert rows[0].given == whole
    assert [said(content, columns=each) for each in options_in(notices)] == [whole, whole | {"auction": "8S"}, *undone]


@pytest.mark.parametrize(
    ("header", "score"),
    [
        *[(f"hand,{name}", (20, 95)) for name in ("them/us", "Счёт (они:мы)", "նրանք-մենք", "Score opp vs us")],
        *[(f"hand,{name}", (95, 20)) for name in ("us/them", "Счёт (мы:они)", "Наш счёт", "Счёт / Score")],
        ("hand,match_score\n,them:us", (20, 95)),
        (",они:мы\nhand,Счёт", (20, 95)),
    ],
)
@pytest.mark.parametrize("columns", [None, "match_score=B"])
def test_a_heading_says_whose_score_comes_first(said, header, score, columns):
    options = question_in(said(f"{header}\n{H},95:20", columns=columns), {"rules": Rules()})[2]
    assert options["match_score"] == score


@pytest.mark.parametrize(
    "header", ["Name,Player", "Имя,Имя игрока", "Who,Player name", "Игрок,player", "event,Name", "Անուն,Խաղացող"]
)
def test_the_players_column(read, header):
    (row,), notices = read(f"{header},hand\nFriday,Aram,{H}", names_player=True)
    assert row.given["player"] == "Aram"
    assert f'"{header.split(",")[1]}" is read as player' in notices


def test_the_player_matters_only_to_those_who_ask(read):
    assert "No column names the player" in read(f"hand,by\n{H},Aram", names_player=True)[1]
    assert read(f"hand,blot_source\n{H},live", names_player=True)[1] == ""
    assert read(f"hand,name,who\n{H},Friday,Aram")[1] == ""
    with pytest.raises(InputError, match="two columns for player"):
        read(f"hand,name,who\n{H},Friday,Aram", names_player=True)


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (f"Пятница\n;Что;Было;;Моя заявка\n;{H};8S;p;10H", "hand=B, auction=C:D, call=Моя заявка"),
        (f"a;b;c, d;e:f\n{H};8S;p;10H", "Рука = a; auction=b+c, d, call='E:F',"),
        (f"What,Said,Before\n{H},10H,8S,p", {"hand": "A", "call": "B", "auction": "C:Z"}),
        (f"{H},10H,8S,p\n{G}", "hand=A, call=B, auction=C:D"),
        (f"hand,seat,call,bids,,score\n{H},1,10H,8S,p,1:2", "auction=D:E, seat=-"),
        (f'B,A,C\n10H,{H},"8S, p"', "hand=B, call=A, auction=C"),
        (workbook([], [None, "x", "y", None, "z"], [None, H, "8S", "p", "10H"]), "hand=B, auction=C:D, call=E"),
        (f'{{"a": "{H}", "said": "10H", "1st": "8S", "2nd": "p"}}', "hand=a, call=said, auction=1st:2nd"),
    ],
    ids=range(8),
)
def test_columns_by_letter_or_by_heading(read, content, columns):
    row = read(content, columns=columns)[0][0]
    assert (row.given, row.problem) == (hand(auction="8S, p", call="10H"), None)


def test_a_range_keeps_a_gap_and_a_column_left_unnamed_is_pointed_out(read):
    (row,), notices = read(f"hand,a,,b,score\n{H},8S,,9S,1:2", columns="auction=B:D")
    assert ("gap" in str(row.problem), '"score" is not read' in notices) == (True, True)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("B", "each name once"),
        ("hand=A, hand=B", "each name once"),
        ("hnd=A", 'Did you mean "hand"'),
        ("hand=Z", 'A "cards", B "bid"'),
        ("hand=A, call=A", "twice"),
        ("hand=A, call=B:C", "one column"),
        ("hand=A, call=bid", "Give a letter"),
        ("call=B", "where the hand is"),
        ("hand=A, match_score=B, reversed_score=C", "either"),
    ],
)
def test_a_bad_option(batch, columns, cause):
    assert batch(f"cards,bid,bid\n{H},8S,9S", "--columns", columns).refused(cause)


def test_a_run_is_resumed_only_with_its_own_columns(batch, tmp_path):
    content, output = TWO_WAYS[0][0], ("-o", tmp_path / "out.csv", "--resume")
    assert batch(content, *output, "--columns", "hand=A, call=B").status == 0
    assert batch(content, *output, "--columns", "hand=A, call=B").status == 0
    assert batch(content, *output, "--columns", "hand=D, call=E").refused("changed: columns")


@pytest.mark.parametrize(
    "content",
    ["Friday\nseat,auction\n2,8S 9H", "Место;Торговля;Карты\n2;8S 9H;", workbook(["bidding", "seat"], ["8S 9H", 2])],
    ids=range(3),
)
def test_a_sheet_without_hands_for_those_who_need_none(said, content):
    assert said(content, needs_hand=False) == {"seat": "2", "auction": "8S 9H"}


SHEETS = [
    f"hand,call\n{H},10H\n{G},8H",
    f"player,hand,seat,auction,match_score,call,partner\nAni,{H},2,8S,1:2,9H,JS\nAram,{G},1,,,8H,",
    f"Имя,Карты,Место,Торговля,Счёт,Заявка\nАни,{H},2,8S,1:2,9H\nАрам,{G},1,,,8H",
    f"hand,Заявка\n{H},10H\n{G},8H",
    f"hand,auction,,,call\n{H},8S,pass,9S,10H\n{G},pass,8H,,9H",
    f"hand,call 1,call 2,call 3\n{H},8S,p,9S\n{G},p,p,",
    f"1,2,3,hand\n8S,p,9S,{H}\np,p,,{G}",
    "♠,♥,♦,♣,call\nAT,AJ97,K,8,10H\nK8,J97,A8,7,8H",
    "hand,,,,,,,,seat\nJH,9H,AH,7H,AS,10S,KD,8C,2\nJS,9S,AH,7H,AS,10S,KD,8C,3",
]
EXTRAS = [
    ["", "good", "pass", "ask Ani", "1st", "8S was better", "as", "нет", "?"],
    ["", "x", "X", "p", "х", "✓", "+", "xx", "-"],
    ["", "1", "2", "8", "10", "26", "0.5", "100"],
]


def answers_in(grid):
    table = read_delimited(lambda: (",".join(row) + "\n" for row in grid), Wanted())
    return [(row.given, row.problem) for row in laid_out(table, Wanted(names_player=True)).rows()]


@given(st.sampled_from(SHEETS), st.sampled_from(["", "note", "note 2", "№", "25.12"]), st.data())
def test_an_extra_column_changes_no_answer_or_is_refused(sheet, heading, data):
    grid = [line.split(",") for line in sheet.splitlines()]
    cells = st.sampled_from(data.draw(st.sampled_from(EXTRAS)))
    # Under no heading, a column of nothing but the word pass is one of calls, and an empty one may be a gap.
    extra = data.draw(st.tuples(cells, cells).filter(lambda pair: heading or set(pair) - {"", "pass", "нет", "-"}))
    place, expected = data.draw(st.integers(0, len(grid[0]))), answers_in(grid)
    with suppress(InputError):
        wider = [[*row[:place], cell, *row[place:]] for row, cell in zip(grid, [heading, *extra], strict=True)]
        assert answers_in(wider) == expected
