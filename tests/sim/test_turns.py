"""The table of turns, and what a tournament learns from it."""

import pandas as pd
import pytest
from support import EXAMPLES, invoke, refusal
from test_position import TABLES

import dominolab
from dominolab.api.played import read_played
from dominolab.sim.core.spelling import spelled
from dominolab.sim.games.all_fives.ends import ends_of

THREES = [f"{EXAMPLES}/custom/all_fives.py:threes"]


def name(tile):
    return tile and spelled(tile)


def own_columns(game, words, steps, before, after):
    """What a row should say, from a record's turn and the positions round it."""
    played, drawn = name(steps[-1].flow.played), name(steps[0].flow.taken or steps[0].flow.drawn)
    if game == "trominii":
        x, y, side = words["cell"] or [None] * 3
        return {"action": "play" if played else "pass", "piece": played, "x": x, "y": y, "side": side, "drawn": drawn}
    if game == "all-fives":
        ends = {f"arm_{arm}_shows": None for arm in range(4)} | {
            "end_count": sum(end.counts for end in ends_of(after.view))
        }
        ends |= {f"arm_{end.arm}_shows": end.number for end in ends_of(after.view)}
        return {"action": words["action"], "tile": played, "arm": words.get("arm"), "drawn": drawn} | ends
    before, after = before.off_board(), after.off_board()
    (x, y), (other_x, _) = words["cells"]
    take = f"slot_{words['take']}" if isinstance(words["take"], int) else words["take"]
    row = before.rows["market"]
    market = [*row.tiles, *[None] * len(row.prices)]
    levels = [int(each.label.split()[1]) for each in steps[-1].scored if each.part == "levels"]
    return (
        {"take": take, "taken": drawn, "tile": played, "first": words["tile"][0], "x": x, "y": y}
        | {"direction": "down" if x == other_x else "across", "level": max(levels, default=1)}
        | {f"market_{slot}": name(market[slot]) for slot in range(len(row.prices))}
        | {f"chips_held_{seat}": chips for seat, chips in enumerate(after.counters["chips"])}
    )


def expected_rows(record, custom):
    for number, moments in enumerate(read_played(record, custom=custom).moments_by_hand()):
        before = moments[0].position
        for after in (moment.position for moment in moments):
            if after.turn > before.turn:
                words, steps = record["turns"][before.turn], after.history[len(before.history) :]
                yield (
                    {
                        "index": record["index"],
                        "turn": before.turn,
                        "seat": words["seat"],
                        "pile": before.off_board().pile,
                    }
                    | {"points": words["scores"][before.seat] - before.scores()[before.seat]}
                    | {f"score_{seat}": score for seat, score in enumerate(words["scores"])}
                    | {f"{part.part}_{part.seat}": part.points for part in after.score_parts()}
                    | ({"hand": number} if record["game"] == "all-fives" else {})
                    | own_columns(record["game"], words, steps, before, after)
                )
                before = after


@pytest.mark.parametrize(
    ("game", "seats", "settings", "custom"), [*((*table, []) for table in TABLES), ("all-fives", 2, {}, THREES)]
)
def test_every_cell_agrees_with_the_records(game, seats, settings, custom):
    options = {"players": ["greedy", *["random"] * (seats - 1)], "settings": settings, "custom": custom, "seed": 2}
    table = dominolab.turns(game, games=4, **options).astype(object)
    expected = [row for record in dominolab.replay(game, count=4, **options) for row in expected_rows(record, custom)]
    assert table.where(table.notna(), None).to_dict("records") == expected


def test_many_chunks_on_two_workers_end_as_simulate_says():
    options = {"games": 3000, "rules": "classic", "seed": 1}
    last = dominolab.turns("all-fives", jobs=2, **options).groupby("index").last()
    games = dominolab.simulate("all-fives", **options)
    assert last[["score_0", "score_1"]].to_numpy().tolist() == games[["score_0", "score_1"]].to_numpy().tolist()
    assert list(last["turn"] + 1) == list(games["turns"])


def test_the_command_writes_files_and_keeps_to_its_limit():
    for file in ("turns.csv", "turns.parquet"):
        assert invoke("turns", "euronimoes", "--games", 5, "--out", file).exit_code == 0
        assert "in the way" in refusal("turns", "euronimoes", "--out", file)
    table = dominolab.turns("euronimoes", games=5)
    assert pd.read_parquet("turns.parquet").equals(table)
    assert list(pd.read_csv("turns.csv")["tile"]) == [tile.replace("-", "|") for tile in table["tile"]]
    assert "holds up to 20,000,000" in refusal("turns", "all-fives", "--games", "1e9")


def test_the_command_takes_a_custom_rule():
    assert invoke("turns", "all-fives", "--with", *THREES, "--games", 5, "--out", "turns.csv").exit_code == 0
    at_the_end = pd.read_csv("turns.csv").groupby("index")["rule_threes_0"].last()
    assert list(at_the_end) == list(dominolab.simulate("all-fives", custom=THREES, games=5)["rule_threes_0"])
    assert at_the_end.any()


def test_a_tournament_tells_the_entrants_styles_apart():
    tables = dominolab.tournament("all-fives", players="random,greedy", games=3000).tables
    usage, points = tables["entrant_usage"].set_index("usage"), tables["entrant_points"].set_index("part")
    assert usage.loc["chosen_draws", "entrant_1"] == 0 < usage.loc["chosen_draws", "entrant_0_low"]
    assert "blocked" not in usage.index
    assert points["entrant_1"].drop("score").sum() == pytest.approx(points.loc["score", "entrant_1"])
    seatings = [dominolab.turns("all-fives", players=order, games=300) for order in ("random,greedy", "greedy,random")]
    own = pd.concat(table[table["seat"] == seat] for seat, table in enumerate(seatings))
    assert usage.loc["draws", "entrant_0"] == pytest.approx((own["action"] == "draw").mean())
    ends = [table.groupby("index")[f"ends_{seat}"].last().mean() for seat, table in enumerate(seatings)]
    assert points.loc["ends", "entrant_0"] == pytest.approx(sum(ends) / 2)
