import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from babel.messages import mofile, pofile
from babel.messages.frontend import CommandLineInterface
from jinja2 import TemplateSyntaxError

import advisor
from advisor.cli.commands import blot as commands
from advisor.cli.interrupts import in_background
from advisor.language import CATALOGUES, counted, current_language, speaking
from advisor.page.drawing import TEMPLATES
from advisor.parallel import threaded_map
from advisor.wording.calls.summary import reasons
from tests.helpers import HAND, ROOT, python

SCRIPTS = {"hy": "[ա-ֆ]", "ru": "[а-я]"}
QUICK = ("--deals", 1000)


def catalogue(language):
    with open(CATALOGUES / language / "LC_MESSAGES/blot.po", "rb") as file:
        return pofile.read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def extracted(source, folder):
    """The messages that the manual's command finds."""
    listing = folder / "blot.pot"
    arguments = ["pybabel", "-q", "extract", "-F", ROOT / "pyproject.toml", "-o", listing, source]
    CommandLineInterface().run(list(map(str, arguments)))
    with open(listing, "rb") as file:
        return {message.id for message in pofile.read_po(file) if message.id}


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    return extracted(ROOT / "advisor", tmp_path_factory.mktemp("messages"))


def test_templates_give_their_messages_and_a_broken_one_is_an_error(tmp_path):
    template = tmp_path / "screen.html"
    template.write_text('{{ _("To {target}", target=1) }} {{ counted("{n} row", "{n} rows", 2) }}')
    assert extracted(tmp_path, tmp_path) == {"To {target}", ("{n} row", "{n} rows")}
    template.write_text('{{ _("Home") }} {% if %}')
    with pytest.raises(TemplateSyntaxError):
        extracted(tmp_path, tmp_path)


def test_no_template_is_passed_over(messages):
    sources = [TEMPLATES.loader.get_source(TEMPLATES, name)[0] for name in TEMPLATES.list_templates()]
    written = {text for source in sources for _quote, text in re.findall(r"""\b_\((["'])(.*?)\1""", source)}
    assert "Settings" in written
    assert written <= messages


@pytest.mark.parametrize("language", SCRIPTS)
def test_no_message_is_missing_or_stale(language, messages):
    stored = catalogue(language)
    assert {message.id for message in stored if message.id} == messages
    for message in filter(lambda message: message.id, stored):
        assert not message.fuzzy
        assert len(forms(message.string)) == (stored.num_plurals if message.pluralizable else 1)
        for text in forms(message.string):
            assert text
            assert set(re.findall("{.*?}", text)) in [set(re.findall("{.*?}", form)) for form in forms(message.id)], (
                text
            )
    compiled = io.BytesIO()
    mofile.write_mo(compiled, stored)
    shipped = mofile.read_mo(io.BytesIO((CATALOGUES / language / "LC_MESSAGES/blot.mo").read_bytes()))
    fresh = mofile.read_mo(io.BytesIO(compiled.getvalue()))
    assert [(m.id, m.string) for m in shipped if m.id] == [(m.id, m.string) for m in fresh if m.id]


def test_russian_plurals():
    assert [counted("{n} row", "{n} rows", n).translated("ru") for n in (21, 3, 11)] == [
        "21 строка",
        "3 строки",
        "11 строк",
    ]


def test_two_threads_show_one_answer_in_two_languages_at_once():
    advice, together = advisor.advise(HAND, auction="8S", deals=200), threading.Barrier(len(SCRIPTS), timeout=60)

    def shown(language):
        with speaking(language):
            together.wait()
            text = " ".join(line.translated() for line in reasons(advice))
            together.wait()
        return [code for code, letters in SCRIPTS.items() if re.search(letters, text)]

    with ThreadPoolExecutor(len(SCRIPTS)) as pool:
        assert list(pool.map(shown, SCRIPTS)) == [["hy"], ["ru"]]


def test_work_on_other_threads_keeps_the_language_and_a_command_leaves_none_behind(blot):
    with speaking("hy"):
        assert set(threaded_map(lambda _: current_language(), range(4), 2)) == {"hy"}
        assert in_background(current_language).result() == "hy"
    blot("rules", "--lang", "ru")
    assert current_language() == "en"


@pytest.mark.parametrize("language", SCRIPTS)
def test_people_get_their_language_and_programs_english(blot, language):
    question = ["ask", "pass", HAND, "--auction", "20H 21H 22H", "--match-score", "5:9", *QUICK]
    out = blot(*question, "--lang", language).out
    assert not re.search("[a-z]{3}", out.replace("club", "").replace("--deals", "").replace("--details", ""))
    assert max(len(line) for line in out.splitlines() if "─" in line) <= 80
    assert blot(*question, "--json", "--lang", language).out == blot(*question, "--json").out
    for arguments in (["advise", "JH"], ["advise", "--nope"], ["advise"]):
        assert not re.search("Error|such|Missing|cards", blot(*arguments, f"--lang={language}").err)


@pytest.mark.parametrize("name", commands.commands)
def test_every_help_has_examples_in_every_language(blot, name):
    assert f"blot {name}" in blot(name, "--help").out.partition("Examples:")[2]
    assert not re.search("Usage|Options|Show this", blot(name, "--help", "--lang", "hy").out)


@pytest.mark.parametrize("language", SCRIPTS)
@pytest.mark.parametrize(
    "arguments", [[], ["rules", "1", "2"], ["rules", "1", "2", "3"], ["completion", "1"], ["1"], ["rules", "--1"]]
)
def test_clicks_own_errors_are_translated(blot, language, arguments):
    run = blot(*arguments, "--lang", language)
    assert run.refused()
    assert set(re.findall("[a-z]{2,}", run.err)) <= {"blot", "help", "lang", "bash", "zsh", "fish", *arguments}


@pytest.mark.parametrize(
    ("setting", "language"), [("de:ru", "ru"), ("de_DE:hy_AM:ru", "hy"), ("en:ru", "en"), ("de:", "en")]
)
def test_language_is_a_list_of_preferences(blot, monkeypatch, setting, language):
    expected = blot("rules", "--lang", language).out
    monkeypatch.delenv("BLOT_LANG")
    monkeypatch.setenv("LANGUAGE", setting)
    assert blot("rules").out == expected


def test_the_locale_is_the_last_resort(blot, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "")
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    monkeypatch.delenv("BLOT_LANG")
    assert re.search(SCRIPTS["ru"], blot("rules").out)
    monkeypatch.setenv("BLOT_LANG", "hy")
    assert re.search(SCRIPTS["hy"], blot("rules").out)
    assert blot("rules", "--lang", "fr").refused("fr")


@pytest.mark.filterwarnings("error:Glyph")  # matplotlib warns of a letter that its font lacks
@pytest.mark.parametrize(
    ("language", "name", "start"), [("en", "a.pdf", b"%PDF"), ("hy", "a.png", b"\x89PNG"), ("ru", "a.svg", b"<?xml")]
)
def test_plots(blot, tmp_path, language, name, start):
    assert blot("advise", HAND, "--plot", tmp_path / name, "--lang", language, *QUICK).status == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_plot_that_cannot_be_drawn_is_refused_first(blot, tmp_path, monkeypatch):
    assert blot("advise", HAND, "--plot", tmp_path / "no/a.png").refused("Cannot write")
    assert blot("advise", HAND, "--plot", tmp_path / "a.gif").refused(".png")
    monkeypatch.setattr("advisor.extras.find_spec", lambda _: None)
    assert blot("advise", HAND, "--plot", tmp_path / "a.png").refused("[plot]")


def test_completion(blot):
    assert "_BLOT_COMPLETE" in blot("completion", "zsh").out
    words = {"_BLOT_COMPLETE": "bash_complete", "COMP_WORDS": "blot advise --rules tr", "COMP_CWORD": "3"}
    assert python("-m", "advisor", **words).out.split() == ["plain,traditional"]


def test_users_text_is_never_markup(blot):
    assert blot("advise", "[red]\x1b[2J{x}").refused("red")
    assert "\x1b" not in blot("advise", HAND, "--\x1b[2J").err + blot("rules", "\x1b[2J").err


@pytest.mark.parametrize(
    ("arguments", "spelled"),
    [
        (["advise", HAND, "--auction", "10NT 9S"], ['"9♠"', "10 БК"]),
        (["ask", "coinche", HAND], ['"контра"']),
        (["advise", HAND, "--auction", "8S p p p"], ['"пас"']),
        (["advise", HAND, "--partner", "JH"], ['"В♥"']),
        (["advise", "JH JH AH 7H AS 10S KD 8C"], ["В♥"]),
        (["play", HAND, "--seat", 2, "--auction", "8S p p p", "--played", "QD AS"], ["Т♠", "К♦"]),
        (["play", HAND, "--seat", 2, "--auction", "8S p p p", "--played", "QD", "--card", "8C"], ["К♦"]),
    ],
)
def test_errors_spell_calls_and_cards_in_the_language(blot, arguments, spelled):
    assert blot(*arguments, "--lang", "ru").refused(*spelled)


def test_an_error_stays_canonical_for_programs():
    with speaking("ru"), pytest.raises(advisor.InputError, match=r'"9S" by seat 2.* higher level than 10NT'):
        advisor.advise(HAND, auction="10NT 9S", lang="ru")
