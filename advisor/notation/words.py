"""The words of the game. All are in lower case, and a phrase is written without its spaces."""

from advisor.game.calls import Word
from advisor.game.cards import Strain

# Cyrillic с and н are here for their looks.
SUIT_LETTERS = {Strain.S: "s", Strain.H: "h н", Strain.D: "d", Strain.C: "c с"}

SUIT_WORDS = {
    Strain.S: "♠ ♤ spade spades п пик пика пики пике пику пиках пиковый пиковая "
    "вини виней ղառ ղար ղառի ղառով ագռավ ագռավի պիկ պիկա պիկի պիկով",
    Strain.H: "♥ ♡ ❤ heart hearts ч черви червы черва черв червей черве червах червях червовый червовая "
    "սիրտ սրտի սրտով փոսիկ",
    Strain.D: "♦ ♢ diamond diamonds б бубны буби буба бубы бубе бубна бубен бубей бубне бубнах бубновый бубновая "
    "քյափ քյառփ քյարփ քափ քյափի քյափով քյարփինջ ագուռ ագուռի աղյուս",
    Strain.C: "♣ ♧ club clubs тр кр треф трефы трефа трефей трефе трефах трефовый трефовая "
    "крести крест кресты крестей крестях крестовый крестовая խաչ խաչի խաչով",
}

LATIN_ARMENIAN_SUITS = {
    Strain.S: "ghar gharr xar xarr khar ghari agrav pik",
    Strain.H: "sirt srti",
    Strain.D: "qyap kyap qyarp kyarp qap qyapi kyapi qyarpinj agur",
    Strain.C: "xach khach xachi khachi",
}

# Cyrillic а and к, and Latin b, are here for their looks. The two letters T need more care: see `hands`.
RANK_WORDS = {
    "A": "a а т ace туз տուզ տուզը աս ասը մեկնոց",
    "K": "k к king король արքա արքան թագավոր թագավորը կարոլ կորոլ",
    "Q": "q д queen дама տիկին տիկինը դամա դաման թագուհի աղջիկ",
    "J": "j в b jack knave валет вальт վալետ վալետը զինվոր ղուլ",
    "10": "10 t 1o 1о ten десять десятка տաս տասը տասնոց տասանոց",
    "9": "9 nine девять девятка ինը ինն իննոց ինանոց իննանոց",
    "8": "8 eight восемь восьмерка ութ ութը ութնոց ութանոց",
    "7": "7 seven семь семерка յոթ յոթը յոթնոց յոթանոց",
}

LATIN_ARMENIAN_RANKS = {
    "A": "tuz",
    "K": "arqa arka tagavor korol karol",
    "Q": "tikin dama taguhi aghjik axjik",
    "J": "valet zinvor",
    "10": "tasy tasnoc tasanoc",
    "9": "inn iny inny innoc inanoc",
    "8": "ut uty utnoc utanoc",
    "7": "yot yoty yotnoc yotanoc",
}

# Armenian ranks in Latin letters that also spell cards.
RANKS_OR_CARDS = {"as": "A", "tas": "10"}

VOIDS = "void none нет չկա"
FILLERS = "of and in on и в на եւ ու անոց նոց"

LEVEL_WORDS = {
    8: "eight восемь ութ ութը ut uty",
    9: "nine девять ինը ինն inn iny",
    10: "ten десять տաս տասը tas tasy",
    11: "eleven одиннадцать տասնմեկ tasnmek",
    12: "twelve двенадцать տասներկու tasnerku",
    13: "thirteen тринадцать տասներեք tasnereq tasnerek",
    14: "fourteen четырнадцать տասնչորս tasnchors",
    15: "fifteen пятнадцать տասնհինգ tasnhing",
    16: "sixteen шестнадцать տասնվեց tasnvec tasnvets",
}

NO_TRUMP_WORDS = (
    "nt n notrump notrumps бк без бой безкозыря безкозырей безкозырка бескозырка бескозырная "
    "բոյ անղոզ անկոզիր առանցկոզիր առանցկոզիրի առանցկոզրի "
    "boy boi anxoz anghoz ankozir aranckozir aranckoziri aranckozri arantskozir arantskoziri arantskozri"
)
CAPOT_WORDS = "capot kapot kaput kapuyt caput капот капут կապուտ կապույտ կապոտ"
CALL_WORDS = {
    Word.PASS: "pass p pas nobid пас пасс պաս փաս լավեմ lavem",
    Word.COINCHE: "coinche coinch contra kontra double x х контра коинш куанш кванш "
    "կոինշ քուանշ կուանշ քոինշ կոնտրա քոնտրա koinsh quansh kuansh qoinsh qontra",
    Word.SURCOINCHE: "surcoinche surcoinch sur recontra rekontra redouble xx хх реконтра сюркоинш сюркуанш сюр сур "
    "սյուրկոինշ սյուրքուանշ սուրկոինշ սուրքուանշ սուր սյուր ռեկոնտրա ռեքոնտրա syurkoinsh surkoinsh surquansh syur",
}

# The words of conditions. A count takes the words for ranks and suits above, and these forms too.
COUNTED_RANKS = {
    "A": "aces туза тузы тузов ասեր տուզեր aser tuzer",
    "K": "kings короля короли королей արքաներ թագավորներ",
    "Q": "queens дамы дам տիկիններ դամաներ",
    "J": "jacks knaves валета вальта валеты вальты валетов вальтов վալետներ զինվորներ",
    "10": "tens десятки десяток տասեր տասնոցներ",
    "9": "nines девятки девяток իններ իննոցներ",
    "8": "eights восьмерки восьмерок ութեր ութնոցներ",
    "7": "sevens семерки семерок յոթեր յոթնոցներ",
}
COUNT_WORDS = {
    0: "zero ноль զրո",
    1: "one один одна մեկ մի mek",
    2: "two два две двух երկու erku yerku",
    3: "three три трех երեք ereq erek yereq",
    4: "four четыре четырех չորս chors",
    5: "five пять пяти հինգ hing",
    6: "six шесть шести վեց vec",
}
NEGATIONS = "no not without void none нет нету без չկա չունի ոչ առանց chka chuni voch aranc"
AT_LEAST = ("at least", "or more", "не меньше", "не менее", "минимум", "առնվազն", "կամ ավելի")
AT_MOST = ("at most", "or fewer", "or less", "не больше", "не более", "максимум", "առավելագույնը")
DECLARATION_WORDS = {
    "terz": "terz tierce terts terc терц терца терция терции թերզ թերց տերց տերզ",
    "fifty": "fifty 50 полтинник полтинника пятьдесят հիսուն hisun",
    "hundred": "hundred 100 сотня сотни сто квинта квинты հարյուր haryur",
    "carre": "carre carré kare каре рамки рамка рамок կարե",
    "belote": "belote belot blot белот белота блот блота բելոտ բլոտ",
    "declarations": "declarations declaration объявления объявление объявлений հայտարարություն հայտարարություններ",
}

PLUS_WORDS = "plus плюс պլյուս plyus"

# What a line of `blot live` may start with. The last three name the other players.
LINE_WORDS = {
    "help": "help помощь справка օգնություն",
    "quit": "quit exit выход выйти ելք",
    "undo": "undo back отмена назад հետ չեղարկել",
    "why": "why почему ինչու",
    "seat": "seat место տեղ",
    "score": "score счет հաշիվ",
    "partner": "partner партнер գործընկեր ընկեր",
    "left": "left слева левый ձախ ձախից",
    "right": "right справа правый աջ աջից",
    "lead": "lead ход заход քայլ",
    "result": "result итог результат արդյունք",
}
TRICK_WORDS = "trick взятка ձեռք"
YOU_WORDS = "you me i вы я դուք ես"
YES_WORDS = "yes y да այո հա"
NO_WORDS = "no n нет ոչ չէ"
CLEARING_WORDS = "- clear сброс մաքրել"

PHRASES = (
    "no trump", "no bid", "без козыр", "б к", "առանց կոզիր", "լավ եմ", "lav em", "aranc kozir", "arants kozir",
    "առանց կոզր", "aranc kozr", "arants kozr",
    "sur coinch", "re contra", "re double", "ре контра", "сюр коинш", "սյուր կոինշ", "սուր քուանշ",
)  # fmt: skip
