// Draws a picked tile's legal places on the board, and finds the one that a pointer or an arrow key means.

import { signed, svgElement } from "./dom.js";

/** @typedef {import("./types.js").Move & {ghost: import("./types.js").Ghost}} Placement */

const REACH = 52; // in a board's units: how far from a ghost's middle a pointer still means it
const FINGER = 44; // pixels

/** @param {Element} stage @param {Placement} move */
const boardOf = (stage, move) =>
  /** @type {SVGSVGElement} */ (stage.querySelector(`[data-board="${move.ghost.board}"] .board`));

/** @param {Element} stage @param {Placement} move */
const onScreen = (stage, move) =>
  new DOMPoint(...move.ghost.middle).matrixTransform(boardOf(stage, move).getScreenCTM() ?? undefined);

/** @param {Placement} move @param {string} picture */
const tileAt = (move, picture) =>
  svgElement("use", { href: `#${picture}`, x: move.ghost.box[0], y: move.ghost.box[1] });

/** @param {Placement} move */
function pointsOf(move) {
  const kind = move.gain > 0 ? "gain" : move.gain < 0 ? "loss" : "nothing";
  const text = signed(move.points);
  const width = 12 + 8 * text.length;
  const pill = svgElement("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 });
  const badge = svgElement("g", { class: "badge" }, pill, svgElement("text", {}, text));
  const place = { transform: `translate(${move.ghost.middle.join(" ")})`, "data-move": move.id };
  return svgElement("g", { class: `ghost-points ${kind}`, ...place }, badge);
}

/** @param {Element} stage @param {Placement[]} moves */
export function drawGhosts(stage, moves) {
  for (const old of stage.querySelectorAll(".ghost, .ghost-points, .aimed")) old.remove();
  for (const move of moves) {
    boardOf(stage, move).append(svgElement("g", { class: "ghost" }, tileAt(move, `${move.ghost.picture}-edge`)));
  }
  for (const move of moves) boardOf(stage, move).append(pointsOf(move));
  const ghosts = Array.from(stage.querySelectorAll(".ghost"), (ghost) => ghost.getBoundingClientRect());
  for (const end of stage.querySelectorAll(".end .badge")) {
    const { x, y, width, height } = end.getBoundingClientRect();
    /** @param {DOMRect} ghost */
    const covers = (ghost) => ghost.left < x + width && x < ghost.right && ghost.top < y + height && y < ghost.bottom;
    end.parentElement?.classList.toggle("covered", ghosts.some(covers));
  }
}

/**
 * Show the tile itself at one of its places.
 * @param {Element} stage
 * @param {Placement | undefined} move
 */
export function drawAimed(stage, move) {
  stage.querySelector(".aimed")?.remove();
  if (!move) return undefined;
  const aimed = svgElement("g", { class: "aimed" }, tileAt(move, move.ghost.picture));
  boardOf(stage, move).append(aimed);
  return aimed;
}

/**
 * @param {Placement[]} moves
 * @param {(move: Placement) => number} distance Infinity rules a move out
 */
function nearest(moves, distance) {
  const distances = moves.map(distance);
  const least = Math.min(...distances);
  return Number.isFinite(least) ? moves[distances.indexOf(least)] : undefined;
}

/** The place that a pointer means, if any. @param {Placement[]} moves @param {MouseEvent} event */
export function pointedAt(moves, event) {
  const board = event.target instanceof Element ? event.target.closest(".board") : null;
  if (!(board instanceof SVGSVGElement)) return undefined;
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse());
  const index = Number(board.closest("[data-board]")?.getAttribute("data-board"));
  return nearest(moves, ({ ghost }) => {
    const distance = Math.hypot(ghost.middle[0] - point.x, ghost.middle[1] - point.y);
    return ghost.board === index && distance <= REACH ? distance : Infinity;
  });
}

/** Whether a finger could mean another place. @param {Element} stage @param {Placement[]} moves @param {Placement} move */
export function isCrowded(stage, moves, move) {
  const here = onScreen(stage, move);
  const others = moves.filter((other) => other !== move).map((other) => onScreen(stage, other));
  return others.some(({ x, y }) => Math.hypot(x - here.x, y - here.y) < FINGER);
}

/**
 * The next place in the direction of an arrow key. Left and right go through all the places, column by column, and up
 * and down go to the nearest above or below, so that every place can be reached.
 * @param {Placement[]} moves
 * @param {Placement} from
 * @param {string} key
 */
export function nextPlace(moves, from, key) {
  const [x, y] = from.ghost.middle;
  const sign = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  if (key === "ArrowUp" || key === "ArrowDown") {
    return nearest(moves, ({ ghost: { middle } }) =>
      sign * (middle[1] - y) > 0 ? Math.hypot(3 * (middle[0] - x), middle[1] - y) : Infinity,
    );
  }
  const inOrder = moves.toSorted(
    (one, other) => one.ghost.middle[0] - other.ghost.middle[0] || one.ghost.middle[1] - other.ghost.middle[1],
  );
  return inOrder.at((inOrder.indexOf(from) + sign) % inOrder.length);
}
