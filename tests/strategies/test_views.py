"""Every name in the public view, against what the reference engines know, at every move of some games.

A rule prints all the names. Players that ignore points never ask it, so it is asked once, about each move made.
"""

import re
from collections import Counter, namedtuple
from pathlib import Path

import pytest
from reference import all_fives, euronimoes, trominii
from support import GAME_NAMES, ROOT, invoke, json_of

import dominolab
from dominolab.register import GAMES
from dominolab.strategies.views.base import PublicView
from dominolab.strategies.views.catalogue import sections

NO_TILE = (-1, -1)
NUMBERS = range(10)
CALLS = {"cell(x, y)": "cell(1, -1)", "best_change(tile)": "best_change((3, 2))"}
SEATS = ("seats", "opponents", "next", "previous", "partner")
OF_TILE = ("pips", "is_double", "high", "is_wild", "is_triple")


def expressions(game):
    """By the name under which each is expected. Seats are given by their numbers."""
    listed = {section.key: [name.name for name in section.names] for section in sections(GAMES[game])}
    found = {f"move.{name}": f"move.{name}" for name in listed["move"]}
    for name in listed["view"]:
        is_list = name in ("seats", "opponents")
        as_seats = f"[each.seat for each in view.{name}]" if is_list else f"view.{name}.seat"
        found[f"view.{name}"] = as_seats if name in SEATS else f"view.{name}"
    found |= {f"view.{name}": f"list(view.{name})" for name in ("in_hand", "unseen")}
    for name in listed["seat"]:
        found[f"seat.{name}"] = f"[each.{CALLS.get(name, name)} for each in view.seats]"
    properties = [name for name in listed.get("tile") or listed["piece"] if name in OF_TILE]
    return found | {f"tile.{name}": f"move.tile.{name}" for name in properties}


def shown(game, capsys, players, settings):
    """A record, and for each of its moves all that the view showed."""
    asked = expressions(game)
    lines = "".join(f"    print(({expression},))\n" for expression in asked.values())
    Path("tell.py").write_text(
        f'from dominolab import rule\n@rule("{game}", "points")\ndef tell(move, view):\n{lines}    return 0\n'
        '@rule("euronimoes", "allow")\ndef stacking(move, view):\n    return move.on_level != 1\n'
    )
    custom = ["tell.py:tell", "tell.py:stacking"] if game == "euronimoes" else ["tell.py:tell"]
    options = {"players": ["random"] * players, "settings": settings, "custom": custom, "seed": 3}
    dominolab.simulate(game, games=1, jobs=1, **options)
    types = {
        kind.__name__: namedtuple(kind.__name__, kind._fields) for kind in GAMES[game].capability(PublicView).values
    }
    values = [eval(line, types)[0] for line in capsys.readouterr().out.splitlines()]
    (record,) = dominolab.replay(game, **options)
    record["rules"].pop("custom")
    starts = range(0, len(values), len(asked))
    return record, iter([dict(zip(asked, values[start : start + len(asked)], strict=True)) for start in starts])


def shared(game, turn, hands, hidden, direction, change, tile, teams=False):
    seat, seats, scores = game.seat, range(game.players), game.scores()
    opponents = [[other for other in seats if other != each and not (teams and other == each ^ 2)] for each in seats]
    return {
        "view.players": game.players,
        "view.turn": turn,
        "view.scores": scores,
        "view.seats": list(seats),
        "view.opponents": opponents[seat],
        "view.next": (seat + 1) % game.players,
        "view.previous": (seat - 1) % game.players,
        "view.hand": hands[seat],
        "view.hand_pips": sum(max(number, 0) for each in hands[seat] for number in each),
        "view.in_hand": [sum(number in each for each in hands[seat]) for number in NUMBERS],
        "view.unseen": [sum(number in each for each in hidden) for number in NUMBERS],
        "seat.seat": list(seats),
        "seat.score": scores,
        "seat.held": [len(hand) for hand in hands],
        "seat.lead": [min(direction * (scores[each] - scores[other]) for other in opponents[each]) for each in seats],
        "move.points": direction * change,
        "move.score_change": change,
        "move.is_play": tile[0] != (-1 if len(tile) == 2 else -2),
        "move.tile": tile,
        "tile.pips": sum(max(number, 0) for number in tile),
        "tile.high": max(tile),
    } | ({"tile.is_double": tile != NO_TILE and tile[0] == tile[1]} if len(tile) == 2 else {})


def check(seen, expected, unordered=()):
    assert seen.keys() == expected.keys()
    for name in ("view.hand", *unordered):
        seen[name], expected[name] = sorted(seen[name]), sorted(expected[name])
    assert seen == expected


def runs_in(layout, columns):
    runs = []
    for x, column in sorted(columns.items()):
        tops = [y for y in sorted(column) if y - 1 not in column]
        for y, run in zip(tops, euronimoes.stretches(column), strict=True):
            score = layout.column_score(dict(enumerate(run)))
            runs.append((x, y, len(run), min(run), max(run), run[0] < run[-1], layout.is_bomb(run), score))
    return runs


def euronimoes_view(game, move, bought):
    seat, layout, is_play = game.seat, game.layouts[game.seat], isinstance(move, tuple)
    is_buy, prices = not is_play and move != "pile", game.rules["market_prices"]
    change = layout.change(move) if is_play else (game.chips[seat] - game.takes()[move]) * game.rules["chip_points"]
    others = [other for other in range(game.players) if other != seat]
    hidden = game.pile + [tile for other in others for tile in (Counter(game.hands[other]) - bought[other]).elements()]
    cells = [[(*at, each.number(at), len(each.stacks[at])) for at in sorted(each.stacks)] for each in game.layouts]
    level = layout.level_of(move) if is_play else 0
    made = runs_in(layout, layout.columns_after(move)) if level == 1 else []
    made = [run for run in made if any(x == run[0] and 0 <= y - run[1] < run[2] for (x, y), _ in move)]
    supply = len(game.pile) + len(game.market) - (not is_play)

    def span(axis):
        return [len({cell[axis] for cell in each}) for each in cells]

    return shared(
        game, len(game.movers), game.hands, hidden, -1, change, euronimoes.tile_of(move) if is_play else NO_TILE
    ) | {
        "view.pile": len(game.pile),
        "view.taking": not is_play,
        "view.plays_left": max(supply // game.players + len(game.hands[seat]) - 1 - is_play, 0),
        "view.market": game.market,
        "view.prices": prices[: len(game.market)],
        "seat.chips": game.chips,
        "seat.bought": [sorted(each.elements(), key=lambda tile: tile[::-1]) for each in bought],
        "seat.laid": [len(each.levels) for each in game.layouts],
        "seat.width": span(0),
        "seat.height": span(1),
        "seat.top_level": [max(each.levels, default=0) for each in game.layouts],
        "seat.runs": [runs_in(each, each.columns) for each in game.layouts],
        "seat.cells": cells,
        "seat.cell(x, y)": [next((cell for cell in each if cell[:2] == (1, -1)), (1, -1, -1, 0)) for each in cells],
        "seat.best_change(tile)": [each.best([(2, 3)])[0] for each in game.layouts],
        "move.is_vertical": is_play and move[0][0][0] == move[1][0][0],
        "move.on_level": level,
        "move.cells": [(*cell, number, level) for cell, number in move] if is_play else [],
        "move.runs": made,
        "move.runs_before": [
            run
            for run in runs_in(layout, layout.columns)
            if any(x == run[0] and 0 <= run[1] - y < length for x, y, length, *_ in made)
        ],
        "move.is_take": not is_play,
        "move.is_draw": move == "pile",
        "move.is_buy": is_buy,
        "move.taken": game.market[move] if is_buy else NO_TILE,
        "move.slot": move if is_buy else -1,
        "move.price": prices[move] if is_buy else 0,
    }


def test_the_view_of_euronimoes(capsys):
    record, views = shown("euronimoes", capsys, 4, {"max_pip": 5, "bomb_length": 3, "without": "0-5", "chip_points": 2})
    game, bought = euronimoes.Game(record["rules"], record), [Counter() for _ in range(4)]
    for turn in record["turns"]:
        if turn["take"] is not None:
            check(next(views), euronimoes_view(game, turn["take"], bought))
            bought[game.seat].update([] if turn["take"] == "pile" else [game.market[turn["take"]]])
            game.take(turn["take"])
        halves = euronimoes.placement(turn["tile"], turn["cells"])
        check(next(views), euronimoes_view(game, halves, bought))
        bought[game.seat] -= Counter([euronimoes.tile_of(halves)])
        game.place(halves)
    assert any(layout.is_bomb(run) for layout in game.layouts for run in layout.runs())
    assert any(max(layout.levels) > 1 for layout in game.layouts)


def ends_of(layout):
    if not layout.line:
        return []
    branches = layout.branches.values() if layout.is_spinner_flanked() else []
    return [layout.line[0][0], layout.line[-1][1], *((branch or [layout.spinner])[-1][1] for branch in branches)]


def all_fives_view(game, number, move, past):
    """`past` holds the seat, the move and the ends of each earlier turn of the hand."""
    seat, layout, is_play, seats = game.seat, game.layout, all_fives.is_play(move), range(game.players)
    tile, arm = move if is_play else (NO_TILE, -1)
    after = layout.after(move) if is_play else layout
    hidden = game.boneyard + [each for other in seats if other != seat for each in game.hands[other]]
    history = [
        (who, what[0] if all_fives.is_play(what) else NO_TILE, all_fives.is_play(what), what == "draw", what == "pass")
        for who, what, _ in past
    ]

    def met(action):
        return [
            sorted({end for who, what, ends in past if (who, what) == (each, action) for end in ends}) for each in seats
        ]

    return shared(game, number, game.hands, hidden, 1, game.points_for(move) if is_play else 0, tile, teams=True) | {
        "view.pile": len(game.boneyard),
        "view.unseen_tiles": hidden,
        "view.has_partner": True,
        "view.partner": seat ^ 2,
        "view.next_held": len(game.hands[(seat + 1) % game.players]),
        "view.ends": ends_of(layout),
        "view.total": layout.count() if layout.line else 0,
        "view.can_play": bool(game.plays()),
        "view.laid": len(layout.tiles()),
        "view.spinner": layout.spinner or NO_TILE,
        "view.history": history,
        "view.hand_number": game.hands_dealt,
        "view.target": game.rules["target"],
        "seat.played": [[turn[1] for turn in history if turn[0] == each and turn[2]] for each in seats],
        "seat.draws": [sum(turn[0] == each and turn[3] for turn in history) for each in seats],
        "seat.drew_on": met("draw"),
        "seat.passed_on": met("pass"),
        "seat.pips_shown": [0] * game.players,
        "seat.closing_points": [0] * game.players,
        "move.is_draw": move == "draw",
        "move.is_pass": move == "pass",
        "move.is_last_tile": is_play and len(game.hands[seat]) == 1,
        "move.is_spinner": after.spinner != layout.spinner,
        "move.arm": arm,
        "move.covers": ends_of(layout)[arm] if is_play and layout.line else -1,
        "move.exposes": ends_of(after)[arm] if is_play and layout.line else -1,
        "move.ends": ends_of(after),
        "move.ends_sum": after.count() if is_play else 0,
    }


def test_the_view_of_all_fives(capsys):
    settings = {
        "teams": True,
        "target": 200,
        "opening": "first_double",
        "spinner_counts": "until_covered",
        "reserve": 2,
    }
    record, views = shown("all-fives", capsys, 4, settings)
    game, numbers = all_fives.Game(record["rules"], 4), iter(range(len(record["turns"])))
    for hand in record["rounds"]:
        game.deal(hand, hand["turns"][0]["seat"])
        past = []
        for move in map(all_fives.move_of, hand["turns"]):
            check(next(views), all_fives_view(game, next(numbers), move, past), ["view.unseen_tiles"])
            past.append((game.seat, move, ends_of(game.layout)))
            game.apply(move)
    assert {turn["action"] for turn in record["turns"]} == {"play", "draw", "pass"}


def as_numbers(piece):
    return tuple(-1 if corner == trominii.WILD else corner for corner in piece)


def junction(point, corners):
    numbers = [corner for corner in corners if corner != trominii.WILD]
    return point[0] / 2, point[1] / 2, point[0] % 2 == 1, max(numbers, default=-1), len(corners), len(numbers)


def trominii_view(game, number, move, passed):
    (piece, cell), racks = move, [list(map(as_numbers, rack)) for rack in game.racks]
    tile, points = as_numbers(piece or (-2, -2, -2)), trominii.junctions(cell) if piece else []
    hidden = game.bag + [each for seat, rack in enumerate(game.racks) if seat != game.seat for each in rack]
    met = [junction(at, [*game.corners.get(at, []), corner]) for at, corner in zip(points, piece or (), strict=True)]
    return shared(game, number, racks, hidden, 1, game.moves()[move], tile) | {
        "view.pile": len(game.bag),
        "view.wilds": sum(-1 in each for each in racks[game.seat]),
        "view.laid": len(game.table),
        "view.table": game.rules["table"],
        "view.junctions": [junction(*each) for each in game.corners.items()],
        "seat.has_passed": [seat in passed for seat in range(game.players)],
        "move.is_pass": piece is None,
        **dict(zip(("move.x", "move.y", "move.side"), cell or (-1, -1, ""), strict=True)),
        "move.edges": sum(len({*points} & {*trominii.junctions(other)}) == 2 for other in game.table),
        "move.junctions": tuple(met or [(-1, -1, False, -1, 0, 0)] * 3),
        "tile.is_wild": -1 in tile,
        "tile.is_triple": len(set(tile)) == 1 and tile[0] >= 0,
    }


@pytest.mark.parametrize("settings", [{"table": 3, "wilds": 12, "rack_size": 2}, {"max_number": 7}])
def test_the_view_of_trominii(capsys, settings):
    record, views = shown("trominii", capsys, 3, settings)
    game, passed = trominii.Game(record["rules"], record), set()
    for number, move in enumerate(map(trominii.move_of, record["turns"])):
        check(next(views), trominii_view(game, number, move, passed), ["view.junctions"])
        passed |= {game.seat} if move == trominii.PASS else set()
        game.apply(move, game.moves()[move])


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_command_and_the_manual_list_every_name(game):
    printed, manual = (
        invoke("strategies", game, "--features").stdout,
        (ROOT / "docs/view.md").read_text(encoding="utf-8"),
    )
    for section in sections(GAMES[game]):
        for name, _, meaning in section.names:
            assert meaning and re.search(rf"\b{re.escape(name)}", printed)
            assert section.key == "features" or re.search(rf"[`.]{re.escape(name)}`", manual), name
    listed = json_of("strategies", game)
    assert "tile" in listed["public_view"]["move"] and {"held", "seat", "hand"} <= listed["view"].keys()
