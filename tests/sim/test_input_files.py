"""Files and values as people save and type them."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rigging import examples
from support import EXAMPLES, json_of, question, refusal

from dominolab import InputError
from dominolab.analyses.rule_lab.goal_files import GoalFile
from dominolab.register import GAMES
from dominolab.sim.inputs.values import large_count
from dominolab.strategies.names import find_players
from dominolab.strategies.weighted.weights import read_weights

EURONIMOES, TROMINII = GAMES["euronimoes"], GAMES["trominii"]
RULES = '# Café rules\ngame = "euronimoes"\nmarket_prices = [-2, 0, 3]\ntie_break = "shared"\n'
PIECES = "right,first,second,count\n0,2,1,2\n3,W,3,1\n"
PIECE_SET = ((0, 2, 1), (0, 2, 1), (3, "W", 3))
GOALS = '# Café\n[space]\nhand_size = [2, 3]\n[goals]\nties = "<= 5%"\n'


def saved(content, name="file.toml"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name)


READERS = {
    "rules": (
        RULES,
        lambda path: EURONIMOES.load_rules(path).differences(EURONIMOES.rules()),
        {"market_prices": [-2, 0, 3], "tie_break": "shared"},
    ),
    "pieces": ("Boîte\n" + PIECES, lambda path: TROMINII.load_rules(changes={"pieces": str(path)}).pieces, PIECE_SET),
    "weights": (
        "# Café\n[weights]\npoints = 1\npips = -0.5\n",
        lambda path: read_weights(EURONIMOES, path).weights,
        {"points": 1, "pips": -0.5},
    ),
    "goals": (
        GOALS,
        lambda path: GoalFile.read(EURONIMOES, path).search([question("euronimoes")]).identity["goals"],
        [["ties", -1, 0.05, False]],
    ),
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n\n"])
def test_every_reader_takes_every_encoding(reader, encoding, line_end):
    text, read, expected = READERS[reader]
    assert read(saved(text.replace("\n", line_end).encode(encoding))) == expected


@pytest.mark.parametrize(
    "text",
    [
        'Game = "Euronimoes"\nMarket-Prices = [-2, 0, 3]\nTIE_BREAK = "Shared"',
        'market_prices = "\u22122, 0, 3"\ntie_break = " shared "',
        "market_prices = [\u22122,\u00a00, 3]\ntie_break = \u201cshared\u201d",
        "market prices = -2, 0, 3  # cheap\nTie break: shared",
        "  market_prices = [\n  -2,\n  0.0,\n  +3,\n]\ntie_break = 'shared'\nformat = 1",
        'market_prices = "-2; 0; 3"\ntie_break = shared',
    ],
)
def test_rule_files_as_typed(text):
    _, read, expected = READERS["rules"]
    assert read(saved(text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("market_price = [1]", "Unknown setting 'market_price'. Did you mean 'market_prices'?"),
        ("market_prices = [0, 0.5]", "whole number, not 0.5"),
        ("hand_size = 2\nHand-Size = 3", "hand_size is given twice"),
        ("hand_size = 2\nhand_size = 3", "hand_size is given twice"),
        ("hand_size = true", "whole number"),
        ("hand_size = 7", "from 1 to 6"),
        ('game = "trominii"', "is for the game 'trominii'"),
        ("format = 2", "has format 2"),
        (" \n", "is empty"),
        ("market_prices = [1, 2", "not closed"),
        ("hand_size = 2\nhand_size 3", "line 2"),
        ("start_chips = 5", "more than max_chips"),
        ("start_chips = [1, 2, 3]\nmax_pip = 9\nsets = 2", "limit of 30"),
        ("#" * 300_000, "larger than the limit"),
        ("a." * 100_000 + "a = 1", "limit of 200 dots"),
        ("".join(f"key_{n} = a word\n" for n in range(12_000)), "lines are malformed"),
        ("hand_size <= 3", "whole number, not '<= 3'"),
        (b"PK\x03\x04", "spreadsheet"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_rule_files_name_the_cause(text, cause):
    assert cause in refusal("simulate", "euronimoes", "--rules", saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "My box;;;\n;;;\nRight;First;Second;Count\nBlank;2;1;2\n3;wild;3;1\n;;;\n",
        "3\tW\t3\n0\t2\t1\n0\t2\t1\n",
        "sep=;\n0;2;1;2\n3;w;3\n",
        '"Count","Second","Right","First","Note"\n"2","1","0","2","a, b"\n"1","3","3","W",""\n',
        ",right,first,second,count\n,0,2,1,2.0\n, 3 , W , 3 ,1\n,5,5,5,0\n",
        "0,2,1,2.00E+00\n3,W,3,1E+00\n",
        "# mine\n0 2  1 2\n3 * 3\n",
        "Set 2\na,b,c,qty\n0,2,1,2\n3,W,3,\n",
        "#,right,first,second\n1,0,2,1\n2,3,W,3\n3,0,2,1\n",
        "#;a;b;c;count\n#1;0;2;1;2\n#2;3;W;3;1\n",
        ",right,first,second\n0,0,2,1\n1,3,W,3\n2,0,2,1\n",
        "id,name,right,first,second,count\n7,Piece 1,0,2,1,2\n9,Piece 2,3,W,3,1\n",
        "0-2-1\n3-W-3\n0 - 2 - 1\n",
        "0/2/1\n3,W,3\n0,2,1\n",
        "Piece,Copies\n0-2-1,2\n3-wild-3,1\n",
        "(0, 2, 1),\n(3, 'W', 3),\n[0,2,1]\n",
        "[(0, 2, 1), (0, 2, 1), (3, W, 3)]",
        "1st,2nd,right,n\n2,1,0,2\nW,3,3,1\n",
        "# second,right,first\n1,0,2\n1,0,2\n3,3,W\n# 5,5,5\n",
        "My box, second edition, 2024\nCorner 1,Corner 2,Corner 3,Count\n0,2,1,2\n3,W,3,1\n",
        "My big box 2\n0 2 1 2\n3 W 3\n",
    ],
)
def test_piece_files_as_saved(text):
    assert READERS["pieces"][1](saved(text, "box.csv")) == PIECE_SET


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PIECES + "\n4,4\n", "line 5: corner 3 of 3 ('second') is missing"),
        ("x,2,1\n1,1,1\n", "line 1: 'x' is not a corner"),
        ("1,,1\n", "corner 2 of 3"),
        ("1,2,10\n", "'10' is not a corner"),
        ("1,2,3,1.5\n", "whole number"),
        ("1,2,3,999999999999\n", "up to 200 pieces"),
        ("x,a,b,c\n1,2,3,4\n", "name the columns"),
        ("right,first,second\n", "no pieces"),
        ("number,right,first,second\n3,0,2,1\n2,3,W,3\n", "'number', holds numbers"),
        ("#,right,first,second\n3,0,2,1\n2,3,W,3\n", "'#', holds numbers"),
        ("right,first,second,num\n0,2,1,4.0\n", "'num', holds numbers"),
        ("right,first,second,times\n0,2,1,x2\n", "'times', holds numbers"),
        ("n,right,first,second,count\n1,0,2,1,5\n", "'n' and 'count' could each be the count"),
        ("#,right,first\n1,0,2\n2,3,W\n", "name the columns"),
        ("left,right,top\n0,2,1\n", "name the columns"),
        ("c,b,a\n0,2,1\n", "name the columns"),
        ("1,0,2,1\n2,3,W,3\n3,0,2,1\n", "row numbers or corners"),
        ("right,first,second\n-,-,1\n0,2,1\n", "line 2: '-' is not a corner"),
        ("?,?,1\n0,2,1\n", "line 1"),
        ("joker,joker,joker\n0,2,1\n", "line 1"),
        ("one,two,three\n0,2,1\n", "line 1"),
        ("4 4 5\n0,2,1\n3,W,3\n", "line 1"),
        ("445\n0,2,1\n", "line 1"),
        (PIECES, "The set has 3 pieces"),
    ],
)
def test_bad_piece_files_name_the_cause(text, cause):
    assert cause in refusal("simulate", "trominii", "--set", f"pieces={saved(text, 'box.csv')}")


def test_a_path_in_a_rule_file_is_relative_to_it_and_resolved_rules_load_again():
    rules = json_of("rules", "trominii", "--rules", EXAMPLES / "rules/small-box.toml")["rules"]
    assert len(rules["pieces"]) == 24
    assert TROMINII.load_rules(changes=rules).as_json() == rules


@pytest.mark.parametrize("line", ["ties <= 5%", "ties<=0.05  # rare", "Ties ≤ 5 %", "ties at most 5%", "ties: <= 5%"])
def test_a_goal_may_be_written_as_a_comparison(line):
    _, read, expected = READERS["goals"]
    assert read(saved(GOALS.replace('ties = "<= 5%"', line))) == expected


def test_weights_as_typed():
    assert read_weights(EURONIMOES, saved("Points = 1\nTake-Pips = \u22120,5\n")).weights == {
        "points": 1,
        "take_pips": -0.5,
    }
    for text, cause in (
        ("pointz = 1", "Did you mean 'points'"),
        ("points = nan", "must be a number"),
        ("# none yet", "no weights"),
    ):
        assert cause in refusal("simulate", "euronimoes", "--players", f"{saved(text)},greedy")


@pytest.mark.parametrize("text", ["2e6", "2_000_000", "2,000,000", "2M", "2m", "2000k", " 2 000 000 ", "0.2e7"])
def test_counts_as_typed(text):
    assert large_count(text) == 2_000_000


@pytest.mark.parametrize("text", ["1.5", "1,5", "1.000", "0", "-5", "1e11", "1e999", "many", "", "nan"])
def test_bad_counts_are_refused(text):
    assert "games must be" in refusal("simulate", "euronimoes", "--games", text)


WORDS = [
    *EURONIMOES.rules.model_fields, "game", "format", "points", "[weights]", "[space]", "[goals]", "ties", "slot_*",
    "from", "to", "length", "base", "<=", "%", "right", "first", "second", "count", "W", "blank", "true", "nan", "inf",
    "1979-05-27", "1e999", "9" * 5000, *"0123-.,;:=#[]{}\"'/\\\t\n\n\n", " = ", " = ", "\0", "\u2212",
]  # fmt: skip
NEARLY_RIGHT = st.lists(st.sampled_from(WORDS), max_size=14).map("".join)
VALUES = st.recursive(
    st.sampled_from(["1", "-3", "0.5", "true", '"x"', '"<= 1"', '"players"', "1979-05-27", "nan", "9" * 30]),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(st.sampled_from(["from", "to", "length", "order"]), inner).map(
            lambda table: "{" + ", ".join(f"{key} = {value}" for key, value in table.items()) + "}"
        )
    ),
    max_leaves=5,
)


@pytest.mark.parametrize("reader", READERS)
@examples(250)
@given(data=st.data())
def test_no_file_gives_a_traceback(reader, data):
    text, read, _ = READERS[reader]
    cut, key = data.draw(st.integers(0, len(text))), data.draw(st.sampled_from(WORDS[:15]))
    content = data.draw(
        st.binary(max_size=40)
        | NEARLY_RIGHT
        | NEARLY_RIGHT.map(lambda noise: text[:cut] + noise + text[cut:])
        | VALUES.map(
            lambda value: text.replace("hand_size = [2, 3]", "").replace("[goals]", f"{key} = {value}\n[goals]")
        )
        | VALUES.map(lambda value: f"{key} = {value}")
    )
    with suppress(InputError):
        assert read(saved(content)) is not None


@examples(300)
@given(st.sampled_from(list(GAMES.values())), st.data())
def test_no_option_gives_a_traceback(game, data):
    text = data.draw(NEARLY_RIGHT | st.text(max_size=12))
    with suppress(InputError):
        assert game.seat_counts(
            game.load_rules(changes={data.draw(st.sampled_from(list(game.rules.model_fields))): text})
        )
    with suppress(InputError):
        assert game.load_rules(text)
    with suppress(InputError):
        assert find_players(game, data.draw(st.sampled_from(["", "search:", "tuned:noise=", "a.py:"])) + text)
