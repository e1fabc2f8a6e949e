// The game screen: shows the server's view of a game, and sends what the person does.

import { followResizing, showTabletop } from "../../../reports/templates/camera.js";
import { pointAtTurn, turnClicked } from "../../../reports/templates/turns.js";
import { button, byId, element, fill, inputById, paragraphs, setBar } from "./dom.js";
import { askAboutTheEnd, askWhichTileIsPlayed, askWhichTileWasDrawn } from "./entering.js";
import { showHints } from "./hints.js";
import { handleKey, offerMoves, putBack } from "./picker.js";
import { forgetReview, reviewedTurns, showAnswer, showReview } from "./review.js";
import { clearMessage, Refusal, report, request } from "./server.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Move} Move */
/** @typedef {import("./types.js").Objection} Objection */
/**
 * @typedef {object} Screen what the hints, the review and the entering of a game may do to this screen
 * @property {() => () => boolean} takeOver clears all that is on offer. The result tells whether that still holds
 * @property {() => void} restore shows the game again
 * @property {(action: object) => Promise<void>} act
 */

const STALE = 409;
const stage = byId("stage");

/** @type {View | undefined} */
let view;
let drawings = 0; // goes up whenever the screen shows something new, so that a late answer can be dropped
let isSending = false;

/** @type {Screen} */
const screen = {
  takeOver() {
    const mine = ++drawings;
    offerMoves();
    for (const id of ["question", "hints", "note"]) fill(id);
    byId("note").hidden = false;
    byId("tools").hidden = true;
    return () => mine === drawings;
  },
  restore: () => view && show(view),
  act,
};

/** @param {string} id @param {string | null} turn @param {() => void} onLoaded */
export async function openGame(id, turn, onLoaded) {
  const isCurrent = screen.takeOver();
  const path = `games/${encodeURIComponent(id)}`;
  /** @type {View} */
  let loaded = await request("GET", path);
  if (turn && Number(turn) < loaded.turns) loaded = await request("GET", `${path}?turn=${Number(turn)}`);
  if (!isCurrent()) return;
  onLoaded();
  window.scrollTo(0, 0);
  show(loaded);
}

export function closeGame() {
  screen.takeOver();
  forgetReview();
  view = undefined;
  stage.replaceChildren();
}

/** @param {View} next @param {boolean} [hasMoved] */
function show(next, hasMoved = false) {
  if (next.revision !== view?.revision) forgetReview();
  view = next;
  const isCurrent = screen.takeOver();
  const isPresent = next.turn === next.turns;
  history.replaceState(null, "", `#game=${next.id}${isPresent ? "" : `&turn=${next.turn}`}`);
  stage.classList.toggle("just-moved", hasMoved);
  showTabletop(stage, next.tabletop);
  showPanel(next);
  byId("tools").hidden = !isPresent;
  inputById("hint").disabled = !next.canHint;
  inputById("hint").hidden = next.awaits === "nothing";
  inputById("undo").disabled = !next.canUndo;
  if (isPresent) prompt(next, isCurrent);
  else
    setBar(`After turn ${next.turn} of ${next.turns}`, "", [
      button("Back to the end", () => goTo(Infinity), "primary"),
    ]);
}

/** Ask for whatever has to happen next. @param {View} now @param {() => boolean} isCurrent */
function prompt(now, isCurrent) {
  const seat = `s${now.mover}`;
  const go = () => act({ kind: "continue" });
  if (now.awaits === "move") {
    const instruction = now.entry ? askWhichTileIsPlayed(now, now.entry, screen) : undefined;
    offerMoves({ moves: now.moves, make, headline: now.headline, className: seat, instruction });
  } else if (now.awaits === "computer") {
    setBar(now.headline, "", [], seat);
    setTimeout(() => isCurrent() && go(), Number(inputById("pace").value));
  } else if (now.awaits === "handover") {
    const reveal = button(`Show ${now.who[now.mover]}’s tiles`, () => act({ kind: "reveal" }), "primary");
    setBar(now.headline, "", [reveal], seat);
  } else if (now.awaits === "next-hand") {
    setBar(now.headline, "", [button("Deal the next hand", go, "primary")]);
  } else if (now.awaits === "nothing") {
    const another = button("Another game", () => location.assign("#new"));
    setBar(now.headline, "", now.canReview ? [button("Review the game", () => review(now), "primary")] : [another]);
  } else if (now.entry) {
    askAboutTheEnd(now, now.entry, screen);
  }
}

/** @param {View} now */
const review = (now) => showReview(now, screen).catch(report);

/** @param {View} now */
function showPanel(now) {
  document.title = `${now.title} · Dominolab`;
  byId("title").textContent = now.title;
  byId("rules-text").replaceChildren(...paragraphs(now.rules));
  byId("legend").textContent = now.legend;
  byId("latest").innerHTML = now.latest;
  byId("turns").innerHTML = reviewedTurns() ?? now.turnItems;
  inputById("turn").max = String(now.turns);
  inputById("turn").valueAsNumber = now.turn;
  inputById("position").value = `Turn ${now.turn} of ${now.turns}`;
  inputById("previous").disabled = now.turn === 0;
  inputById("next").disabled = now.turn === now.turns;

  const hasEnded = now.awaits === "nothing" && now.turn === now.turns;
  const table = hasEnded && now.scoreParts.length ? [scoreTable(now)] : [];
  fill("result", ...table, ...(hasEnded && now.seed ? [element("p", { className: "hint-text" }, now.seed)] : []));
  const links = now.downloads.map((kind) =>
    element("a", { href: `/api/games/${now.id}/download/${kind}`, download: "" }, `Save the ${kind}`),
  );
  const offersReview = now.canReview && now.awaits !== "nothing";
  byId("downloads").replaceChildren(...links, ...(offersReview ? [button("Review", () => review(now), "link")] : []));
  pointAtTurn(byId("panel"), now.turn);
}

/** @param {View} now */
function scoreTable({ scoreParts }) {
  const rows = scoreParts.map((row, number) => row.map((text) => element(number ? "td" : "th", {}, text)));
  return element("table", { className: "parts" }, ...rows.map((cells) => element("tr", {}, ...cells)));
}

/** @param {Move} move @param {boolean} [asksTutor] */
function make(move, asksTutor = inputById("tutor").checked) {
  /** @param {string} drawn */
  const send = (drawn) => act({ kind: "move", move: move.id, drawn, asks_tutor: asksTutor }, move);
  if (move.question && view?.entry) askWhichTileWasDrawn(move.question, view.entry, screen, send);
  else send("");
}

/** @param {object} action @param {Move} [move] the one that it makes, if any */
async function act(action, move) {
  if (!view || isSending) return;
  const { id, revision } = view;
  setSending(true);
  clearMessage();
  try {
    /** @type {View | {objection: Objection}} */
    const answer = await request("POST", `games/${id}/actions`, { ...action, revision });
    if (view?.id !== id) return;
    if (!("objection" in answer)) show(answer, answer.tabletop !== view.tabletop && answer.turns >= view.turns);
    else if (move) stopMistake(answer.objection, move);
  } catch (error) {
    report(error);
    if (error instanceof Refusal && error.status === STALE) await goTo(Infinity);
  } finally {
    setSending(false);
  }
}

/** @param {boolean} is */
function setSending(is) {
  isSending = is;
  byId("game").ariaBusy = String(is);
}

/** @param {Objection} objection @param {Move} move */
function stopMistake({ verdict, answer }, move) {
  screen.takeOver();
  const again = button("Try again", screen.restore, "primary");
  const insist = button("Play it anyway", () => make(move, false));
  const explain = () => {
    showAnswer(answer);
    setBar("Tutor:", verdict, [again, insist], "warning");
  };
  setBar("Tutor:", verdict, [again, button("Show why", explain), insist], "warning");
  again.focus({ preventScroll: true });
}

/** Show the game as it stood after some turns. @param {number} turn */
async function goTo(turn) {
  if (!view || turn < 0) return;
  const mine = ++drawings;
  const query = turn < view.turns ? `?turn=${turn}` : "";
  await request("GET", `games/${view.id}${query}`).then((loaded) => mine === drawings && show(loaded), report);
}

function hint() {
  if (!view?.canHint || byId("tools").hidden) return;
  const mine = drawings;
  putBack();
  showHints(view, () => mine === drawings && !isSending).catch(report);
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  h: hint,
  u: () => view?.canUndo && !byId("tools").hidden && act({ kind: "undo" }),
  arrowleft: () => view && goTo(view.turn - 1),
  arrowright: () => view && view.turn < view.turns && goTo(view.turn + 1),
  enter: () => byId("choices").querySelector("button")?.click(),
};

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const isTyping = target instanceof Element && target.matches("input:not([type=checkbox]), select, dialog *");
  if (!view || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  const key = event.key.toLowerCase();
  const isForAButton = key === "enter" && target instanceof Element && target.matches("button, a");
  if (handleKey(event)) event.preventDefault();
  else if (!isForAButton) KEYS[key]?.();
});

byId("hint").onclick = hint;
byId("undo").onclick = () => act({ kind: "undo" });
byId("previous").onclick = () => view && goTo(view.turn - 1);
byId("next").onclick = () => view && goTo(view.turn + 1);
byId("turn").oninput = () => goTo(inputById("turn").valueAsNumber);
byId("show-rules").onclick = () => document.querySelector("dialog")?.showModal();
byId("panel").addEventListener("click", (event) => {
  const turn = turnClicked(event);
  if (turn !== undefined) goTo(turn).then(() => window.scrollTo(0, 0));
});
followResizing(stage);

// The two preferences last from one game to the next.
inputById("tutor").checked = localStorage.getItem("tutor") === "true";
inputById("pace").value = localStorage.getItem("pace") ?? inputById("pace").value;
byId("tutor").onchange = () => localStorage.setItem("tutor", String(inputById("tutor").checked));
byId("pace").onchange = () => localStorage.setItem("pace", inputById("pace").value);
