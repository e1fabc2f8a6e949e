// Steps through the games of a replay page. Each waits in a template, with its turns as gzipped JSON in base 64.

import { followResizing, showTabletop } from "./camera.js";
import { pointAtTurn, turnClicked } from "./turns.js";

/** @typedef {{tabletop: string, notes: string}} Frame */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

const templates = [...document.querySelectorAll("template")];
const selector = /** @type {HTMLSelectElement} */ (document.querySelector("select"));
const slider = byId("turn");
const panel = byId("panel");

/** @type {Frame[]} */
let frames = [];
let shownGame = -1;

/** @param {string} packed @returns {Promise<Frame[]>} */
function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {number} game @param {number} [turn] */
async function showGame(game, turn) {
  const template = templates[game];
  if (!template) return;
  if (game !== shownGame) {
    frames = await unpacked(template.dataset.frames ?? "");
    shownGame = selector.selectedIndex = game;
    byId("about-game").replaceChildren(template.content.cloneNode(true));
    byId("stage").replaceChildren();
    slider.max = String(frames.length - 1);
  }
  showTurn(turn ?? Number(template.dataset.opens));
}

/** @param {number} wanted @param {"replaceState" | "pushState"} [remember] */
function showTurn(wanted, remember = "replaceState") {
  const last = frames.length - 1;
  const turn = Math.max(0, Math.min(wanted, last));
  const frame = frames[turn];
  if (!frame) return;
  showTabletop(byId("stage"), frame.tabletop);
  byId("notes").innerHTML = frame.notes;
  pointAtTurn(panel, turn);
  slider.valueAsNumber = turn;
  byId("position").value = `Turn ${turn} of ${last}`;
  byId("previous").setAttribute("aria-disabled", String(turn === 0));
  byId("next").setAttribute("aria-disabled", String(turn === last));
  try {
    history[remember](null, "", `#${shownGame ? `game=${shownGame}&` : ""}turn=${turn}`);
  } catch {
    // A replay inside a report has no address of its own.
  }
}

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const game = Number(asked.get("game")) || 0;
  const turn = Number(asked.get("turn") ?? Number.NaN);
  showGame(templates[game] ? game : 0, Number.isInteger(turn) ? turn : undefined);
}

/** @param {number} turns */
const step = (turns) => showTurn(slider.valueAsNumber + turns);

selector.addEventListener("change", () => showGame(selector.selectedIndex));
slider.addEventListener("input", () => step(0));
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
document.addEventListener("keydown", (event) => {
  const turns = STEPS[event.key];
  if (turns && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault(); // or a focused slider or selector would move as well
    step(turns);
  }
});
panel.addEventListener("click", (event) => {
  const turn = turnClicked(event);
  if (turn === undefined) return;
  showTurn(turn, "pushState");
  panel.scrollTo(0, 0);
  window.scrollTo(0, 0);
});
window.addEventListener("hashchange", followAddress);
followResizing(byId("stage"));
followAddress();
