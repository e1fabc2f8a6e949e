"""What a server may play: its games, custom rules and players. All are fixed when it starts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dominolab.analyses.default_players import CASUAL_PLAYER
from dominolab.analyses.question import MAX_SEED, checked
from dominolab.api.choosing import any_player
from dominolab.api.options import Options, preset_or_path
from dominolab.register import GAMES, GivenGame, file_and_name, find_game, games_with
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game, Games
from dominolab.sim.core.spelling import all_spelled
from dominolab.sim.errors import InputError, quoted, unknown
from dominolab.sim.inputs.custom import CustomRule
from dominolab.sim.inputs.settings import Rules, show_value
from dominolab.sim.inputs.textfiles import plain_name
from dominolab.strategies.custom.rules import GivenRules, find_rules
from dominolab.strategies.names import built_in, find_player, split_names
from dominolab.strategies.player import Player
from dominolab.web.requests import NewGame, RulesChoice, SeatChoice

PERSON = "me"  # in --players
# The opponents that the form offers, weakest first.
LEVELS = {"random": "Beginner", "greedy:noise=0.3": "Novice", "greedy": "Casual", "tuned": "Strong", "expert": "Expert"}


def levels_of(game: Game) -> list[str]:
    """A game in one file has no `tuned`, and offers its other players in its place."""
    available = built_in(game)
    levels = [name for name in LEVELS if name.partition(":")[0] in available]
    if "tuned" not in available and "expert" in available:
        levels[-1:-1] = [name for name in available if name not in LEVELS]
    return levels


@dataclass(frozen=True)
class Offer:
    games: Games
    first_choice: NewGame  # what the form shows at first
    starts_at_once: bool = False  # the command named the players
    custom: Sequence[CustomRule] = ()
    given_custom: GivenRules = ()  # the same, as the command gave them
    own_players: Mapping[str, Player] = field(default_factory=dict)  # those that the command named
    game_file: str = ""  # as the command named it, if it did
    options: Options = field(default_factory=Options)  # for the analyses: `jobs` and `retrain`

    @classmethod
    def of(cls, game: GivenGame | None, options: Options) -> "Offer":
        """From the arguments of `play`. This is the only place where files are read or code is loaded."""
        given_custom = options.get("custom") or ()
        custom = find_rules(given_custom)
        first = find_game(game or (custom[0].game_name if custom else next(iter(GAMES))))
        source = preset_or_path(options.get("rules") or "standard")
        rules = first.load_rules(source, options.get("settings"), custom)
        preset = plain_name(source) if isinstance(source, str) and plain_name(source) in first.presets else "standard"

        named = options.get("players")
        usual = [PERSON, *[CASUAL_PLAYER] * (first.seat_counts(rules)[0] - 1)]
        names = usual if named is None else split_names(named)
        players = [None if str(name).lower() == PERSON else any_player(first, name) for name in names]
        first.resolve(rules, len(players))

        given = form_values(rules.at_size(len(players)))
        as_preset = form_values(first.load_rules(preset, custom=custom))
        changes = {name: value for name, value in given.items() if value != as_preset[name]}
        seed = options.get("seed")
        choice = NewGame(
            kind="play",
            rules=RulesChoice(game=first.name, preset=preset, settings=changes, seats=len(players)),
            seats=[SeatChoice(player=player.name if player else None) for player in players],
            seed="" if seed is None else str(checked("seed", seed, 0, MAX_SEED)),
            draws_for_seats=named is None,
        )
        own = {player.name: player for player in players if player and player.name not in levels_of(first)}
        in_file = file_and_name(game) if game else None
        file = in_file[0] if in_file else ""
        for_analyses = Options(jobs=options.get("jobs"), retrain=options.get("retrain"))
        return cls(games_with(first), choice, named is not None, custom, given_custom, own, file, for_analyses)

    def game(self, name: str) -> Game:
        if name not in self.games:
            raise InputError(f"This server was not started with the game {quoted(name)}. Name its file in the command.")
        return self.games[name]

    def custom_for(self, game: Game) -> list[CustomRule]:
        return [rule for rule in self.custom if rule.game_name == game.name]

    def players_of(self, game: Game) -> list[str]:
        return [*levels_of(game), *(name for name, player in self.own_players.items() if player.game is game)]

    def player(self, game: Game, name: str) -> Player:
        if name not in self.players_of(game):
            raise InputError(f"This server was not started with the player {quoted(name)}. Name it in --players.")
        return find_player(game, name) if name in levels_of(game) else self.own_players[name]

    def changes(self, choice: RulesChoice) -> dict[str, object]:
        """The form's settings, as `--set` would give them. One that could name a file takes only a list of tiles."""
        game = self.game(choice.game)
        if choice.preset not in game.presets:
            raise unknown("preset", choice.preset, game.presets)
        rules = game.load_rules(choice.preset, custom=self.custom_for(game))
        changes: dict[str, object] = {}
        for name, text in choice.settings.items():
            if name not in rules.meanings():
                raise unknown("setting", name, rules.meanings())
            changes[name] = game.notation.read_tiles(text) if rules.allowed(name).is_file else text
        return changes

    def rules(self, choice: RulesChoice) -> Rules:
        game = self.game(choice.game)
        changes = self.changes(choice)
        return game.load_rules(choice.preset, changes, self.custom_for(game))

    def configured(self, choice: RulesChoice) -> ConfiguredGame:
        return ConfiguredGame.of(self.game(choice.game), self.rules(choice), choice.seats)


def form_values(rules: Rules) -> dict[str, str]:
    """Every setting as its field shows it. One that is left to the game is empty."""
    stored = rules.as_json()
    values = {}
    for name in rules.meanings():
        value = stored[name]
        if rules.allowed(name).is_file and isinstance(value, list):
            values[name] = all_spelled(value)
        else:
            values[name] = "" if value is None else show_value(value)
    return values
