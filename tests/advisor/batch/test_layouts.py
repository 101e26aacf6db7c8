"""Sheets as players lay them out."""

import json

import pytest

import advisor
from advisor.notation import parse_hand
from tests.advisor.batch.files import rows_of, workbook
from tests.helpers import HAND

CARDS = HAND.split()
WHOLE = {"hand": HAND, "seat": "3", "auction": "8S pass", "match_score": "88:95", "call": "10H"}
WHOLE |= {"partner": "KH", "left": "7S", "right": "7C", "player": "Aram"}


@pytest.mark.parametrize(
    "header",
    [
        "Cards,Position,Bidding,Score,Bid,Partner's cards,LHO,RHO,Name",
        "My hand,Seat (1-4),Calls,Match-score:,My bid,partner,left,right,player",
        "Карты,Место,Торговля,Счёт,Моя заявка,Партнёр,Слева,Справа,Игрок",
        "Рука / Hand,Позиция,Базар,СЧЕТ МАТЧА,Ставка,Напарник,Левый,Правый,Имя",
        "Ձեռք,Տեղ,Բազար,Հաշիվ,Հայտ,Խաղընկեր,Ձախ,Աջ,Խաղացող",
        "Քարտեր,Դիրք,Առևտուր,Հաշիվը,Իմ հայտը,Զուգընկեր,Ձախից,Աջից,Անուն",
    ],
)
def test_the_usual_words_for_every_column(read, header):
    (row,), _notices = read(f"Hands\n{header}\n{','.join(WHOLE.values())}\n")
    assert row.given == WHOLE


def test_what_was_taken_is_said_and_keeps_its_name(batch):
    run, clean = batch(f"hand,position,bidding\n{HAND},3,8S pass"), batch(f"hand,seat,auction\n{HAND},3,8S pass")
    assert run.err.splitlines()[:2] == [
        'The column "position" is read as seat. To undo that, give --columns "hand=A, auction=C".',
        'The column "bidding" is read as auction. To undo that, give --columns "hand=A, seat=B".',
    ]
    assert run.out == clean.out.replace("seat,auction", "position,bidding")


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("score", ["24", "16"]),
        ("score", ["0.523"]),
        ("Место", ["Ереван"]),
        ("position", ["1", "2", "3", "4", "5"]),
        ("Партнёр", ["Ани"]),
        ("bid", ["10"]),
    ],
)
def test_a_known_word_over_other_cells_is_carried(batch, name, cells):
    run = batch(f"hand,{name}\n" + "".join(f"{HAND},{cell}\n" for cell in cells))
    assert (run.status, [row[name] for row in rows_of(run.out)]) == (0, cells)
    assert f'"{name}" holds cells such as "{cells[0]}"' in run.err


def test_conditions_in_a_column_and_as_an_option(batch):
    document = batch(f"hand,Партнёр\n{HAND},1+ aces\n", "--left", "no KH", "--format", "jsonl").json
    assert [bool(document["conditions"].get(other)) for other in ("partner", "left", "right")] == [True, True, False]


def test_a_slip_fails_its_row_and_not_its_column(batch):
    good, bad = rows_of(batch(f"hand,position\n{HAND},2\n{HAND},5\n").out)
    assert (good["problem"], "seat cannot be" in bad["problem"]) == ("", True)


def test_no_auction_leaves_other_words_for_the_auction_alone(batch):
    assert batch(f"hand,bidding,score\n{HAND},8S,88:95\n", "--no-auction").status == 0


def test_a_carried_column_of_calls_or_scores_is_warned_of(read):
    _rows, notices = read(f"hand,said,so far,time,done\n{HAND},8S pass,88:95,21:14,x\n")
    calls, scores = notices.splitlines()
    assert '"said" looks like calls' in calls
    assert '"so far" looks like scores' in scores


AUCTIONS = {
    "blank": f"hand,auction,,,,note\n{HAND},8S,9D,10S,-,8C\n",
    "numbered": f"hand,call1,call2,call3,call4\n{HAND},8S,9D,10S,\n",
    "numbers": f"1,2,3,hand\n8S,9D,10S,{HAND}\n",
    "ordinals": f"Рука;1-я заявка;2-я заявка;3-я заявка\n{HAND};8S;9D;10S\n",
    "out of order": f"call 10,hand,call 1,call 2\n10S,{HAND},8S,9D\n",
    "seats": f"hand,seat 1,seat 2,seat 3\n{HAND},8S,9D,10S\n",
    "repeated": f"hand,auction,auction,auction\n{HAND},8S,9D,10S\n",
    "a note follows": f"hand,bids,,,\n{HAND},8S,9D,10S,well bid\n",
    "merged": workbook(["hand", "auction"], [HAND, "8S", "9D", "10S"], merged=["B1:D1"]),
    "two rows": workbook(["hand", "auction"], [None, 1, 2, 3], [HAND, "8S", "9D", "10S"], merged=["A1:A2", "B1:D1"]),
    "names below": f"hand,Торговля,,\n,Арам,Ани,Тигран\n{HAND},8S,9D,10S\n",
    "json": json.dumps({"hand": HAND, "call 1": "8S", "call 2": "9D", "call 3": "10S"}),
}


@pytest.mark.parametrize("name", AUCTIONS)
def test_one_call_a_column_is_read_whole_and_again_from_the_output(batch, read, name):
    expected = {"hand": HAND, "auction": "8S, 9D, 10S"}
    assert [row.given for row in read(AUCTIONS[name])[0]] == [expected]
    assert [row.given for row in read(batch(AUCTIONS[name]).out)[0]] == [expected]


def test_the_call_to_grade_stands_beside_numbered_calls(read):
    (row,), _notices = read(f"hand,call,call 1,call 2\n{HAND},10H,8S,9D\n")
    assert row.given == {"hand": HAND, "call": "10H", "auction": "8S, 9D"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"hand,auction,,\n{HAND},8S,,10S\n", "gap"),
        (f"hand,1,2,3\n{HAND},8S,-,10S\n", "gap"),
        (f"hand,1,2,3\n{HAND},8S,9D,10Z\n", "no call"),
        (f"hand,call1,call2\n{HAND},8S,oops\n", "no call"),
        (f"hand,1,2,3,4\n{HAND},8S pass,9H,pass,10H\n", "order"),
        (workbook(["hand", 1, 2, 3, 4], [HAND, "8S", "9H", "p", "p"], [None, "10S"], merged=["A2:A3"]), "row above"),
        (f"hand,auction\n{HAND},8S pass pass pass\n", "--by call"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_an_auction_in_doubt_is_a_problem(batch, content, cause):
    assert cause in rows_of(batch(content).out)[-1]["problem"]


@pytest.mark.parametrize(
    "content",
    [
        "♠;♥;♦;♣;seat\nA 10;A J 9 7;K;8;2\n",
        "seat,Трефы,Бубны,Черви,Пики\n2,8,К,Т В 9 7,Т 10\n",
        "S,H,D,C,seat\nAS 10S,AJ97,K,8,2\n",
        "hand,,,,seat\n♠️,♥️,♦️,♣️,\nA 10,A J 9 7,K,8,2\n",
        "hand,,,,,,,,seat\n" + ",".join([*CARDS, "2"]),
        ",".join(f"Карта {n}" for n in range(1, 9)) + ",seat\n" + ",".join([*CARDS, "2"]),
        workbook([*range(1, 9), "seat"], [*CARDS, 2]),
        f"hand,seat\n{HAND},2E+00\n",
        f'hand,seat\n{HAND},"2,00E+00"\nhand,seat\n',
        json.dumps([{"hand": CARDS, "seat": 2}], indent=2),
    ],
    ids=range(10),
)
def test_a_hand_in_several_columns_and_other_shapes(batch, content):
    for _ in ("as kept", "fed back"):
        document = batch(content, "--format", "jsonl").json
        assert (parse_hand(document["hand"]), document["seat"]) == (parse_hand(HAND), 2)
        content = batch(content).out


def test_a_void_in_a_suits_column(read):
    rows, _notices = read("♠,♥,♦,♣\n,AJ97,AK,10 8\n—,AJ97,AK,10 8\n")
    assert [parse_hand(row.given["hand"]) for row in rows] == [parse_hand("-.AJ97.AK.T8")] * 2


def test_a_bad_hand_under_cards_is_not_lost_to_the_answer_of_that_name(batch):
    assert [row["hand"] for row in rows_of(batch(f"cards\n{HAND}\nJH 9H\n").out)] == [HAND, "JH 9H"]


def test_a_title_is_no_header(read):
    assert read(f"Friday, cards\n{HAND}\n")[0][-1].given == {"hand": HAND}


@pytest.mark.parametrize("mark", ["-", "—", " – ", "нет", "Չկա", "n/a"])
def test_a_mark_for_an_empty_cell(read, mark):
    (row,), _notices = read(f"hand,seat,auction,match_score,call,partner\n{HAND}" + f",{mark}" * 5)
    assert row.given == {"hand": HAND}


def test_lines_from_a_chat(read):
    lines = [
        f"[25.12.2026 21:14] Арам: {HAND}",
        "\u200e[12/25/26, 9:15:03\u202fPM] Ani K: ♠️A10 ♥️AJ97 ♦️K ♣️8",
        "25.12.2026, 21:14 - +374 99 123456: ♠: A 10, ♥: A J 9 7, ♦: K, ♣: 8",
        "♠: A 10, ♥: A J 9 7, ♦: K, ♣: 8",
        f"Արամ՝ {HAND}",
        f"8. {HAND}",
        f"2) `{HAND}`",
        f"• {HAND}?",
        f"```{HAND}```",
    ]
    rows, _notices = read("\n".join([*lines, "Aram, [25.12.2026 21:14]", "Ani — Today at 9:15 PM", "```"]))
    assert [row.cells["hand"] for row in rows] == lines
    assert {parse_hand(row.given["hand"]) for row in rows} == {parse_hand(HAND)}


def test_a_lines_number_or_sender_is_no_card(batch):
    short, named, dotted = rows_of(batch("8. JH 9H AH 7H AS 10S KD\nАни: JH 9H 8H 7H AS 10S KD\n7. AJ97. K. AT\n").out)
    assert "7 cards" in short["problem"]
    assert "7 cards" in named["problem"]
    assert dotted["cards"].startswith("7S")


def test_a_json_list(read, batch):
    rows, _notices = read(json.dumps([{"hand": HAND, "note": "x" * 30_000}] * 40 + [HAND]))
    assert [(row.line, row.given) for row in rows] == [(line, {"hand": HAND}) for line in range(1, 42)]
    assert batch('[{"hand": "JH"},\n{"hand" "JH"}]').refused("JSON", "line 2")
    assert batch(json.dumps(CARDS)).status == 0


def test_a_file_named_json_is_not_read_as_plain_text(blot, tmp_path):
    (tmp_path / "in.json").write_text(f'// Friday\n[{{\n"hand": "{HAND}"\n}}]')
    assert blot("batch", tmp_path / "in.json").refused("no JSON list")


def test_advise_many_knows_the_words_too():
    (advice,) = advisor.advise_many([{"Рука": HAND, "Место": 3}], deals=200)
    assert advice.to_dict()["seat"] == 3


@pytest.mark.parametrize("output_format", ["csv", "jsonl"])
def test_output_by_call_fed_back_is_the_same(batch, output_format):
    options = ("--by", "call", "--format", output_format)
    first = batch(f"hand,seat,auction\n{HAND},1,8H 9S pass pass 10H pass pass pass\n", *options).out
    again = batch(first, *options).out
    if output_format == "jsonl":
        first, again = ([json.loads(line) | {"line": 0} for line in out.splitlines()] for out in (first, again))
    assert again == first


def test_a_row_by_call_stands_for_its_own_call(batch):
    first = batch(f"hand,seat,auction\n{HAND},1,8H 9S pass pass 10H pass pass pass\n", "--by", "call").out
    header, _opening, second = first.splitlines()
    for by in ("call", "hand"):
        (row,) = rows_of(batch(f"{header}\n{second}\n", "--by", by).out)
        assert (row["call"], row["cost"]) == ("10H", rows_of(first)[1]["cost"])
