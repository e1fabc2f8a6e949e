"""What the three plain engines have in common: settings by seat, the domino set, and custom rules."""

from functools import partial


def by_seat(value, players):
    return [value] * players if isinstance(value, int) else list(value)


def domino_set(rules):
    removed = [tuple(sorted(map(int, name.split("-")))) for name in rules.get("without") or []]
    numbers = range(rules["max_pip"] + 1)
    return [(a, b) for a in numbers for b in numbers if a <= b and (a, b) not in removed]


class CustomRules:
    """The custom rules that some settings name, in the plain versions that `known` holds."""

    def __init__(self, rules, known):
        self.by_kind = {"points": {}, "final": {}, "allow": {}}
        self.effects = {}  # how often each has given points, or struck out a move
        for label in rules.get("custom", []):
            name, kind, _ = label.split(":")
            own = {key.partition(".")[2]: value for key, value in rules.items() if key.startswith(f"{name}.")}
            self.by_kind[kind][name] = partial(known[name], **own)
            self.effects[name] = 0

    def allowed(self, game, moves):
        if not self.by_kind["allow"]:
            return set(moves)
        left = {move for move in moves if all(allows(game, move) for allows in self.by_kind["allow"].values())}
        return left or set(moves)

    def points(self, game, move):
        return sum(points(game, move) for points in self.by_kind["points"].values())

    def note_move(self, game, move, legal):
        """Count the effects of a move that is about to be made, and give its points. `legal` lists the moves."""
        if self.by_kind["allow"] and len(self.allowed(game, moves := legal())) < len(moves):
            for name, allows in self.by_kind["allow"].items():
                self.effects[name] += not all(allows(game, each) for each in moves)
        return self._award("points", game, move)

    def finals(self, game):
        return [self._award("final", game, seat) for seat in range(game.players)]

    def _award(self, kind, *question):
        answers = {name: rule(*question) for name, rule in self.by_kind[kind].items()}
        for name, points in answers.items():
            self.effects[name] += points != 0
        return sum(answers.values())
