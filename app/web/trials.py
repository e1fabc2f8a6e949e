"""The form's two experiments: measuring the opponents, and comparing the rules with their preset."""

import secrets
import shlex

from dominolab.analyses.stats.estimates import Estimate
from dominolab.api.options import Options
from dominolab.register import GAMES
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.errors import InputError, StorageError
from dominolab.web import strengths
from dominolab.web.errors import NotFound
from dominolab.web.jobs import JobProgress, Jobs
from dominolab.web.offer import Offer
from dominolab.web.requests import RulesChoice

KEPT = 32


class Trials:
    def __init__(self, offer: Offer) -> None:
        self._offer = offer
        self._strengths: Jobs[dict[str, Estimate]] = Jobs(KEPT)
        self._comparisons: Jobs[dict[str, object]] = Jobs(KEPT)
        self._pages: dict[str, bytes] = {}

    def _known(self, configured: ConfiguredGame) -> dict[str, Estimate]:
        game = configured.game
        players = {name: self._offer.player(game, name) for name in self._offer.players_of(game)}
        shipped = {name: strengths.shipped(player, configured) for name, player in players.items()}
        return {name: each for name, each in shipped.items() if each} | (self._strengths.finished(configured) or {})

    def strengths_view(self, configured: ConfiguredGame) -> dict[str, object]:
        """Only what has been measured under exactly these rules."""
        known = self._known(configured)
        return {
            "byPlayer": {name: strengths.in_words(each, configured) for name, each in known.items()},
            "method": strengths.method(configured) if known else "",
        }

    def measure(self, configured: ConfiguredGame) -> None:
        game = configured.game

        def work(progress: JobProgress) -> dict[str, Estimate]:
            options = self._offer.options | Options(terminal=progress)
            missing = [name for name in self._offer.players_of(game) if name not in self._known(configured)]
            return {name: strengths.measure(self._offer.player(game, name), configured, options) for name in missing}

        self._strengths.result(configured, work)

    def compare(self, choice: RulesChoice) -> dict[str, object]:
        """Settings are compared with their preset, and a bare preset or variant with what it changes."""
        offer = self._offer
        configured = offer.configured(choice)
        game = configured.game
        is_a_bare_preset = offer.rules(choice) == game.load_rules(choice.preset)
        if is_a_bare_preset and choice.preset == "standard" and not game.variant_of:
            raise InputError("Change a setting or choose a preset first, so that there is something to compare.")
        base = "standard" if is_a_bare_preset else choice.preset
        options = offer.options | Options(
            rules=None if choice.preset == "standard" else choice.preset,
            settings=offer.changes(choice),
            custom=offer.given_custom if offer.custom_for(game) else None,
        )

        def work(progress: JobProgress) -> dict[str, object]:
            from dominolab.api.questions import compare  # late, since it loads pandas and matplotlib

            progress.command = _command(choice, base, offer)
            finding = compare(game, base=base, seats=choice.seats, **(options | Options(terminal=progress)))
            if finding.page is None:
                raise StorageError(f"The page could not be written. {' '.join(finding.sentences)}")
            name = secrets.token_hex(8)
            self._pages = dict([*self._pages.items(), (name, finding.page.read_bytes())][-KEPT:])
            return {"sentences": list(finding.sentences), "page": f"/comparisons/{name}", "file": str(finding.page)}

        return self._comparisons.result((configured, base), work)

    def page(self, name: str) -> bytes:
        if name not in self._pages:
            raise NotFound("This server has no such page. Its file is in out/.")
        return self._pages[name]


def _command(choice: RulesChoice, base: str, offer: Offer) -> str:
    """What the page gives as the way to repeat it."""
    game = offer.game(choice.game)
    is_in_a_file = offer.game_file and game not in GAMES.values()
    words = ["dominolab", "compare", f"{offer.game_file}:{game.title.replace(' ', '')}" if is_in_a_file else game.name]
    words += ["--seats", str(choice.seats)]
    if choice.preset != "standard":
        words += ["--base", base, "--rules", choice.preset]
    for name, value in choice.settings.items():
        words += ["--set", f"{name}={value}"]
    if offer.custom_for(game) and isinstance(offer.given_custom, list):
        words += [word for rule in offer.given_custom for word in ("--with", str(rule))]
    if offer.options.get("retrain") is not None:
        words.append("--retrain" if offer.options["retrain"] else "--no-retrain")
    return shlex.join(words)
