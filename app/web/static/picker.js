// Choosing a move by mouse, touch or keyboard: pick a tile, turn it, aim it and lay it. It knows only moves' targets.

import { bringIntoView } from "../../../reports/templates/camera.js";
import { button, byId, element, fill, setBar, signed, svgElement } from "./dom.js";
import { drawAimed, drawGhosts, isCrowded, nextPlace, pointedAt } from "./ghosts.js";

/** @typedef {import("./types.js").Move} Move */
/** @typedef {import("./ghosts.js").Placement} Placement */
/**
 * @typedef {object} Offered
 * @property {Move[]} moves
 * @property {(move: Move) => void} make
 * @property {string} headline
 * @property {string} className of the bar
 * @property {string} [instruction] in place of the usual one, until a tile is picked
 * @property {() => Node[]} [extras] further buttons for the bar
 */

const MOST_BUTTONS_IN_THE_BAR = 3;
const stage = byId("stage");

/** @type {Offered | undefined} */
let offered;
/** @type {{row: number, slot: number} | undefined} */
let picked;
let way = "";
/** @type {Placement | undefined} */
let aimed;
let pointerType = "mouse";

/** @param {Offered} [next] nothing, to take the moves away */
export function offerMoves(next) {
  offered = next;
  picked = aimed = undefined;
  const [first, ...others] = next?.moves.filter((move) => move.row !== null && !move.hasButton) ?? [];
  const hasOneTile = first?.ghost && others.every((move) => move.row === first.row && move.slots[0] === first.slots[0]);
  if (hasOneTile) pickTileOf(first);
  repaint();
}

/** Pick a move's tile and aim it, without making the move. @param {number} id */
export function prepareMove(id) {
  const move = offered?.moves.find((each) => each.id === id);
  if (!move) return;
  if (!move.ghost) return offered?.make(move);
  pickTileOf(move);
  repaint();
  aim(/** @type {Placement} */ (move), true);
}

/** @param {Move} move */
function pickTileOf(move) {
  picked = move.row === null ? undefined : { row: move.row, slot: move.slots[0] ?? 0 };
  way = move.ghost?.way ?? "";
}

/** @param {number} row @param {number} slot */
const movesAt = (row, slot) => offered?.moves.filter((move) => move.row === row && move.slots.includes(slot)) ?? [];

/** The moves of the picked tile, or else those that need none. */
const movesAtHand = () =>
  picked ? movesAt(picked.row, picked.slot) : (offered?.moves.filter((move) => move.row === null) ?? []);

const placements = () => /** @type {Placement[]} */ (movesAtHand().filter((move) => move.ghost));

/** One placement for each way round that the picked tile can lie. */
const waysRound = () =>
  placements()
    .filter((move, index, all) => all.findIndex((other) => other.ghost.way === move.ghost.way) === index)
    .toSorted((one, other) => one.ghost.way.localeCompare(other.ghost.way));

const shownPlacements = () => placements().filter((move) => move.ghost.way === way);

const slots = () =>
  Array.from(stage.querySelectorAll(".slot"), (node) => ({
    node,
    row: Number(node.closest("[data-row]")?.getAttribute("data-row")),
    slot: Number(node.getAttribute("data-slot")),
  }));

/** Draw the choice so far. Call it whenever the stage has been given new HTML. */
export function repaint() {
  const rowsInPlay = new Set(offered?.moves.map((move) => move.row));
  for (const { node, row, slot } of slots()) {
    const isPlayable = movesAt(row, slot).length > 0;
    node.classList.toggle("unplayable", rowsInPlay.has(row) && !isPlayable);
    for (const name of ["role", "tabindex", "aria-pressed"]) node.removeAttribute(name);
    if (!isPlayable) continue;
    node.setAttribute("role", "button");
    node.setAttribute("tabindex", "0");
    node.setAttribute("aria-pressed", String(picked?.row === row && picked.slot === slot));
  }
  const [first] = waysRound();
  if (first && shownPlacements().length === 0) way = first.ghost.way;
  drawGhosts(stage, shownPlacements());
  drawAimed(stage, aimed);
  updateBar();
}

function updateBar() {
  fill("many-moves");
  if (!offered) return;
  const { make, moves } = offered;
  const withButtons = moves.filter((move) => move.hasButton || (picked && !move.ghost && movesAtHand().includes(move)));
  const moveButtons = withButtons.map((move) => button(nameAndPoints(move), () => make(move), "move"));
  const areMany = moveButtons.length > MOST_BUTTONS_IN_THE_BAR;
  if (areMany) fill("many-moves", ...moveButtons);
  const choices = waysRound().length > 1 ? waysRound().map(wayButton) : [];
  const target = aimed;
  if (target && pointerType !== "mouse") choices.push(button("Lay it", () => make(target), "primary"));
  const buttons = [...choices, ...(areMany ? [] : moveButtons), ...(offered.extras?.() ?? [])];
  setBar(offered.headline, instruction(offered), buttons, offered.className);
}

/** @param {Move} move */
const nameAndPoints = (move) => (move.points && !move.hasButton ? `${move.name}: ${signed(move.points)}` : move.name);

/** @param {Offered} now */
function instruction({ moves, instruction: given }) {
  if (aimed) return `“${aimed.name}” scores ${signed(aimed.points)}.`;
  if (placements().length) return waysRound().length > 1 ? "Choose a way round, and a place." : "Choose a place.";
  if (picked) return "Choose what to do with it.";
  if (given) return given;
  if (moves.some((move) => move.ghost)) return "Pick a tile to play.";
  if (moves.some((move) => !move.hasButton)) return "Pick a tile.";
  return moves.length === 1 ? "There is only one move." : "Choose a move.";
}

/** @param {Placement} move */
function wayButton({ ghost }) {
  const picture = svgElement("use", { href: `#${ghost.picture}` });
  const viewBox = `0 0 ${ghost.box[2]} ${ghost.box[3]}`;
  const made = element("button", { type: "button", className: "way", title: "Turn the tile (R)" });
  made.append(svgElement("svg", { viewBox }, picture));
  made.ariaPressed = String(ghost.way === way);
  made.onclick = () => turnTo(ghost.way);
  return made;
}

/** @param {string} next */
function turnTo(next) {
  way = next;
  aimed = undefined;
  repaint();
}

function turn() {
  const ways = waysRound().map((move) => move.ghost.way);
  turnTo(ways[(ways.indexOf(way) + 1) % ways.length] ?? "");
}

/** @param {Placement | undefined} move @param {boolean} [needsAButton] */
function aim(move, needsAButton = false) {
  if (needsAButton) pointerType = "other";
  if (move === aimed && !needsAButton) return;
  aimed = move;
  const drawn = drawAimed(stage, move);
  if (drawn && needsAButton) bringIntoView(drawn);
  updateBar();
}

/** @param {{row: number, slot: number}} place */
function pick({ row, slot }) {
  const moves = movesAt(row, slot);
  const [first] = moves;
  if (!first) return;
  if (moves.length === 1 && !first.ghost) return offered?.make(first);
  picked = { row, slot };
  aimed = undefined;
  repaint();
  const best = stage.querySelector(".ghost-points.gain") ?? stage.querySelector(".ghost-points");
  if (best && !anyInView()) bringIntoView(best);
}

function anyInView() {
  return [...stage.querySelectorAll(".ghost-points")].some((points) => {
    const { x, y } = points.getBoundingClientRect();
    const frame = points.closest(".viewport")?.getBoundingClientRect();
    return frame && x >= frame.left && x < frame.right - 20 && y >= frame.top && y < frame.bottom - 20;
  });
}

export function putBack() {
  picked = aimed = undefined;
  repaint();
}

/**
 * Act on a key, if it is one of the picker's.
 * @param {KeyboardEvent} event
 * @returns {boolean} whether it was
 */
export function handleKey({ key, target }) {
  if (!offered) return false;
  const rowsInPlay = new Set(offered.moves.map((move) => move.row));
  const numbered = slots().filter(({ row }) => rowsInPlay.has(row));
  const focused = slots().find(({ node }) => node === target);
  const isPicked = focused?.node.getAttribute("aria-pressed") === "true";
  const confirms = key === "Enter" || key === " ";
  const chosen = /^[1-9]$/.test(key) ? numbered[Number(key) - 1] : confirms && !(isPicked && aimed) && focused;
  if (chosen) {
    pick(chosen);
    aim(shownPlacements()[0], true);
    if (chosen.node instanceof HTMLElement) chosen.node.focus({ preventScroll: true });
  } else if (confirms && aimed && !(target instanceof HTMLButtonElement)) {
    offered.make(aimed);
  } else if (key.toLowerCase() === "r" && waysRound().length > 1) {
    turn();
    aim(shownPlacements()[0], true);
  } else if (key.startsWith("Arrow") && placements().length) {
    aim(aimed ? (nextPlace(shownPlacements(), aimed, key) ?? aimed) : shownPlacements()[0], true);
  } else if (key === "Escape" && picked) {
    putBack();
  } else {
    return false;
  }
  return true;
}

stage.addEventListener("pointerdown", (event) => {
  pointerType = event.pointerType;
});

stage.addEventListener("pointermove", (event) => {
  const isOnABoard = event.target instanceof Element && event.target.closest(".board");
  if (event.pointerType !== "mouse" || !offered) return;
  const move = pointedAt(shownPlacements(), event);
  if (pointerType !== "mouse" && !(move && isOnABoard)) return; // keep a place that a key or a hint chose
  pointerType = "mouse";
  aim(move);
});

stage.addEventListener("click", (event) => {
  const slot = slots().find(({ node }) => event.target instanceof Node && node.contains(event.target));
  if (slot) {
    const isPicked = slot.node.getAttribute("aria-pressed") === "true";
    return isPicked && waysRound().length > 1 ? turn() : pick(slot);
  }
  const move = pointedAt(shownPlacements(), event);
  if (!move) return;
  const isSure = pointerType === "mouse" || move === aimed || !isCrowded(stage, shownPlacements(), move);
  if (isSure) offered?.make(move);
  else aim(move, true);
});

stage.addEventListener("contextmenu", (event) => {
  if (waysRound().length < 2) return;
  event.preventDefault();
  turn();
  aim(pointedAt(shownPlacements(), event));
});
