"""What the form for a new game shows: the games with their settings, and what follows from a choice of them."""

from dominolab.reports.boards.plain import renderer_of
from dominolab.reports.boards.tabletop import loose_html, pictures_html
from dominolab.reports.boards.turns import with_minus_signs
from dominolab.reports.words.basics import aim_of, in_words
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.sim.core.observations import Faces
from dominolab.sim.core.spelling import spelled
from dominolab.sim.games.all_fives.rules import AllFivesRules
from dominolab.sim.inputs.settings import Rules
from dominolab.web.offer import LEVELS, Offer, form_values


def game_fields(offer: Offer, game: Game) -> dict[str, object]:
    custom = offer.custom_for(game)
    standard = game.load_rules(custom=custom)
    return {
        "name": game.name,
        "title": game.title,
        "caveat": game.caveat,
        "customRules": [rule.name for rule in custom],
        "presets": {preset: form_values(game.load_rules(preset, custom=custom)) for preset in game.presets},
        "fields": [_field(standard, name, meaning) for name, meaning in standard.meanings().items()],
        "players": [{"name": name, "label": LEVELS.get(name, name)} for name in offer.players_of(game)],
    }


def _field(rules: Rules, name: str, meaning: str) -> dict[str, object]:
    allowed = rules.allowed(name)
    accepts = "a list of pieces, as in 1-2-3 0-0-W" if allowed.is_file else allowed.text
    return {
        "name": name,
        "label": in_words(name).replace(".", ": ").capitalize(),
        "meaning": in_words(meaning),
        "accepts": in_words(accepts),
        "choices": [
            [choice, {"true": "yes", "false": "no"}.get(choice, in_words(choice))] for choice in allowed.choices
        ],
    }


def rules_summary(configured: ConfiguredGame) -> list[str]:
    game = configured.game
    paragraphs = [*renderer_of(game).rules_summary(configured)] or [f"In {game.title}, {aim_of(game)}."]
    if names := [rule.name for rule in configured.rules.custom]:
        paragraphs.append(f"These custom rules apply as well: {', '.join(names)}.")
    return [with_minus_signs(each) for each in (*paragraphs, game.caveat) if each]


def can_be_entered(game: Game) -> bool:
    return game.compiled.notation is not None and renderer_of(game).loose is not None


def palette(game: Game, tiles: list[Faces]) -> dict[str, object]:
    """Tiles to click, in place of typing their names."""
    loose = renderer_of(game).loose
    assert loose
    pictures = {spelled(tile): loose(tile) for tile in (*tiles, None)}
    return {
        "tiles": [{"name": name, "html": loose_html(picture)} for name, picture in pictures.items()],
        "pictures": pictures_html(pictures.values()),
    }


def consequences(configured: ConfiguredGame) -> dict[str, object]:
    game = configured.game
    keys: dict[str, object] = {
        "seats": configured.seats,
        "sides": configured.sides,
        "summary": rules_summary(configured),
        "canSetUp": isinstance(configured.rules, AllFivesRules),
        "hasSpinner": isinstance(configured.rules, AllFivesRules) and configured.rules.spinner,
        "entry": None,
    }
    if can_be_entered(game):
        hand_size, row_sizes = game.notation.deal_sizes(configured.rules)
        tiles = palette(game, list(game.tiles(configured.rules)))
        keys["entry"] = {"handSize": hand_size, "rows": row_sizes, "palette": tiles}
    return keys
