"""What the page is told of a game. Every picture and sentence is made from moments that `Session.seen` has passed."""

from collections.abc import Sequence

from dominolab.reports.boards import panel
from dominolab.reports.boards.plain import renderer_of
from dominolab.reports.boards.scene import UNSEEN, Scene, Target
from dominolab.reports.boards.tabletop import Suggestion, pictures_html, tabletop_html
from dominolab.reports.boards.turns import ToldTurn, result_of, turns_of, with_minus_signs
from dominolab.reports.words.basics import aim_of, capital, listing
from dominolab.sim.core.spelling import spelled
from dominolab.sim.errors import InputError
from dominolab.sim.played.game import Moment
from dominolab.strategies.search.choices import points_by_move
from dominolab.web import form
from dominolab.web.dealt import DealtGame
from dominolab.web.entered import EnteredGame
from dominolab.web.library import OpenGame
from dominolab.web.session import Awaits, Session

Json = dict[str, object]


class DrawnMoment:
    """A moment as the page draws it, with the targets of some of its moves."""

    def __init__(self, session: Session, moment: Moment, moves: Sequence[int], own_seat: int | None) -> None:
        renderer = renderer_of(session.configured.game)
        self._session = session
        self._moment = moment
        self._moves = moves
        self._own_seat = own_seat
        self.scene = renderer.draw(moment)
        self.targets = renderer.targets(moment, self.scene, moves) if moves else {}

    def html(self, suggestions: Sequence[Suggestion] = ()) -> str:
        """The boards that can be played on keep room for the next tile, so that picking one up moves nothing."""
        position = self._moment.position
        boxes = [
            board.room or board.box if board.seat in (None, self._own_seat) else board.box
            for board in self.scene.boards
        ]
        targets = [*self.targets.values(), *(each.target for each in suggestions)]
        tiles = self.scene.tiles() | {target.ghost.tile for target in targets if target.ghost}
        return pictures_html(tiles) + tabletop_html(
            self._moment,
            self.scene,
            self._session.names,
            active=None if position.is_over else position.seat,
            own_seat=self._own_seat,
            boxes=boxes,
            suggestions=suggestions,
        )

    def moves(self) -> list[Json]:
        """Points are worked out from the mover's view, so they leave out any that depend on unseen tiles."""
        position = self._moment.position
        gains = points_by_move(position.copy()) if self._moves else {}
        direction = position.configured.game.direction
        return [
            {
                "id": move,
                "name": with_minus_signs(position.name(move)),
                "points": round(gains[move] * direction),
                "gain": gains[move],
                **_target_keys(self.targets.get(move, Target()), self.scene),
            }
            for move in self._moves
        ]


def _target_keys(target: Target, scene: Scene) -> Json:
    ghost = target.ghost
    tile = None if target.row is None else scene.rows[target.row].slots[target.slots[0]].tile
    has_a_face = tile is not None and tile.name != UNSEEN
    keys: Json = {"row": target.row, "slots": target.slots, "hasButton": not (ghost or has_a_face), "ghost": None}
    if ghost:
        keys["ghost"] = {
            "board": target.board,
            "picture": ghost.tile.key,
            "box": ghost.box,
            "middle": ghost.middle,
            "way": ghost.tile.key if target.can_turn else "",
        }
    return keys


def seen_turns(session: Session) -> list[ToldTurn]:
    return turns_of([session.seen(moment) for moment in session.moments], session.who)


def game_view(game: OpenGame, turn: int | None = None) -> Json:
    """The game as it stands, or as it stood after `turn` turns."""
    session = game.session
    configured = session.configured
    turns = seen_turns(session)
    if turn is not None and not 0 <= turn <= len(turns):
        raise InputError(f"The game has {len(turns)} turns.")
    turn = len(turns) if turn is None else turn
    is_present = turn == len(turns)
    if is_present:
        picture = DrawnMoment(session, session.present, session.legal_moves(), session.own_seat)
    else:
        moment = session.moments[turns[turn - 1].last if turn else 0]
        picture = DrawnMoment(session, session.seen(moment), [], session.own_seat)
    moves = picture.moves()
    if isinstance(session, EnteredGame):
        moves = [
            move | {"question": session.question_after(each)}
            for move, each in zip(moves, session.legal_moves(), strict=False)
        ]
    awaits = session.awaits
    start = session.moments[0].position
    opening = (
        f"{session.who[start.seat]} {'moves first' if start.history else 'starts'}, and {aim_of(configured.game)}."
    )
    return {
        "id": game.id,
        "revision": game.revision,
        "title": configured.game.title,
        "rules": form.rules_summary(configured),
        "legend": renderer_of(configured.game).page_legend,
        "who": session.who,
        "mover": session.last.position.seat,
        "turn": turn,
        "turns": len(turns),
        "turnItems": panel.turn_items_html(turns, session.who, {}),
        "latest": panel.latest_turn_html(turns[turn - 1] if turn else None, session.who, "" if turn else opening),
        "tabletop": picture.html(),
        "moves": moves,
        "awaits": awaits,
        "headline": _headline(session),
        "canUndo": session.can_undo,
        "canHint": awaits == Awaits.MOVE and session.last.is_known and can_be_coached(session),
        "canReview": can_be_reviewed(session),
        "downloads": downloads(session),
        "scoreParts": _score_parts(session),
        "seed": seed_sentence(session),
        "entry": _entry_keys(session) if isinstance(session, EnteredGame) else None,
    }


def can_be_coached(session: Session) -> bool:
    return session.configured.game.compiled.sampler is not None


def can_be_reviewed(session: Session) -> bool:
    """A review shows every hand, so it waits until none is hidden."""
    return can_be_coached(session) and not session.viewers and len(session.moments) > 1


def downloads(session: Session) -> list[str]:
    """The kinds of file that can be had now without giving away a hidden tile."""
    if isinstance(session, DealtGame) and session.problem:
        return []  # neither kind can start from a position
    has_transcript = session.configured.game.compiled.notation is not None and len(session.viewers) <= 1
    has_record = isinstance(session, DealtGame) and not session.viewers
    return [kind for kind, is_offered in (("transcript", has_transcript), ("record", has_record)) if is_offered]


def _headline(session: Session) -> str:
    name = session.who[session.last.position.seat]
    is_the_only_person = len(session.people) == 1
    match session.awaits:
        case Awaits.MOVE:
            return "Your turn" if is_the_only_person else f"{name} to move"
        case Awaits.COMPUTER:
            return f"{name} is thinking"
        case Awaits.HANDOVER:
            return f"Pass the screen to {name}"
        case Awaits.NOTHING:
            return with_minus_signs(result_of(session.last, session.names))
    return "The hand is over"


def _score_parts(session: Session) -> list[list[str]]:
    """A table of what each side's score is made of, with its heading first. Empty if there is nothing to add up."""
    configured = session.configured
    if len(configured.score_parts) < 2 or not session.last.scores_are_known:
        return []
    scored = [each for each in session.last.position.score_parts() if each.seat < configured.sides]
    heading = ["Points from", *(listing(session.who[side :: configured.sides]) for side in range(configured.sides))]
    rows = [
        [capital(part.label), *(str(each.points).replace("-", "−") for each in scored if each.part == part.key)]
        for part in configured.score_parts
    ]
    return [heading, *rows]


def seed_sentence(session: Session) -> str:
    """The seed gives away every tile, so it is told only at the end."""
    if not isinstance(session, DealtGame) or session.awaits != Awaits.NOTHING or not session.dealt_by:
        return ""
    seed, index = session.dealt_by
    if session.problem:
        return f"The unseen tiles were dealt at random, from seed {seed}."
    game = f", game {index}" if index else ""
    return f"The tiles were dealt from seed {seed}{game}, before the first move. The same seed gives the same deal."


def _entry_keys(session: EnteredGame) -> Json:
    game = session.configured.game
    is_dealing = session.awaits == Awaits.DEAL
    tiles = list(game.tiles(session.configured.rules) if is_dealing else dict.fromkeys(session.unseen_tiles()))
    return {
        "palette": form.palette(game, tiles),
        "playable": list(map(spelled, session.tiles_to_hold())),
        "isHolding": session.held is not None,
        "hands": [list(map(spelled, hand)) for hand in session.last.off_board().hands],
        "leader": game.notation.sure_leader(session.last.position.view) if is_dealing else None,
    }
