// The form for a new game. The server checks every choice of rules, and says what follows from it.

import { byId, capitalised, element, fill, inputById, paragraphs } from "./dom.js";
import { begin, listSaved } from "./saved.js";
import { seatRows, tileRows, tilesAsked } from "./seats.js";
import { Refusal, report, request } from "./server.js";
import { radioButtons, settingRows } from "./settings.js";

/** @typedef {import("./types.js").Consequences} Consequences */
/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./seats.js").Mode} Mode */

const START = { play: "Start", enter: "Begin entering", "set-up": "Set it up" };
const USUAL_OPPONENT = "greedy";

/** @type {Game[]} */
let games = [];
/** @type {import("./types.js").RulesChoice} */
let rules = { game: "", preset: "standard", settings: {}, seats: 2 };
/** @type {import("./types.js").SeatChoice[]} */
let seats = [];
/** @type {Record<string, string>} */
let tiles = {};
/** @type {Mode} */
let mode = "play";
/** @type {Consequences | undefined} */
let table;
let checks = 0; // so that the answer to an earlier choice can be dropped

const chosenGame = () => /** @type {Game} */ (games.find((game) => game.name === rules.game));

/** @param {import("./types.js").Offer} offer */
export async function openLobby(offer) {
  listSaved(offer.saved);
  if (games.length) return; // the form keeps its choices
  games = offer.games;
  ({ rules, seats } = structuredClone(offer.firstChoice));
  inputById("seed").value = offer.firstChoice.seed;
  inputById("draw-seats").checked = offer.firstChoice.draws_for_seats;
  const person = seats.find((seat) => seat.player === null);
  if (person) person.name = localStorage.getItem("name") ?? "";
  const titles = games.map(({ name, title }) => /** @type {[string, string]} */ ([name, title]));
  fill("games", ...radioButtons("game", titles, rules.game, chooseGame));
  await showGame();
}

/** @param {string} name */
function chooseGame(name) {
  rules = { game: name, preset: "standard", settings: {}, seats: rules.seats };
  tiles = {};
  showGame();
}

function showGame() {
  const { presets, customRules } = chosenGame();
  const names = Object.keys(presets).map((name) => /** @type {[string, string]} */ ([name, capitalised(name)]));
  fill("presets", ...radioButtons("preset", names, rules.preset, choosePreset));
  byId("game-notes").textContent = customRules.length ? `With your custom rules: ${customRules.join(", ")}.` : "";
  return showSettings();
}

/** @param {string} preset */
function choosePreset(preset) {
  rules = { ...rules, preset, settings: {} };
  showSettings();
}

function showSettings() {
  const { fields, presets } = chosenGame();
  fill("settings", ...settingRows(fields, presets[rules.preset] ?? {}, rules.settings, check));
  return check();
}

async function check() {
  const mine = ++checks;
  const changes = Object.keys(rules.settings).length;
  fill("changed", ...(changes ? [new Text(`${changes} changed`)] : []));
  fill("comparison");
  byId("form").ariaBusy = "true";
  try {
    /** @type {Consequences} */
    const answer = await request("POST", "rules", rules);
    if (mine !== checks) return;
    table = answer;
    fill("form-error");
    showTable(answer);
  } catch (error) {
    if (mine !== checks) return;
    showStrengths({ byPlayer: {}, method: "" });
    showError(error);
  }
  byId("form").ariaBusy = "false";
}

/** @param {unknown} error */
function showError(error) {
  if (!(error instanceof Refusal)) return report(error);
  fill("form-error", new Text(error.message));
}

/** @param {import("./types.js").Strengths} strengths */
function showStrengths(strengths) {
  if (table) showTable({ ...table, strengths });
}

/** @param {Consequences} now */
function showTable(now) {
  const game = chosenGame();
  table = now;
  rules.seats = now.seats;
  seats = Array.from({ length: now.seats }, (_, seat) => seats[seat] ?? { player: USUAL_OPPONENT, name: "" });
  for (const seat of seats) {
    if (seat.player && !game.players.some(({ name }) => name === seat.player)) seat.player = USUAL_OPPONENT;
  }
  const sizes = now.sizes.map((size) => /** @type {[string, string]} */ ([String(size), String(size)]));
  fill("sizes", ...radioButtons("size", sizes, String(now.seats), chooseSize));
  fill("seats", ...seatRows(mode, seats, game, now));
  byId("strength-note").hidden = mode === "enter";
  byId("strength-method").textContent = now.strengths.method;
  byId("measure").hidden = game.players.every(({ name }) => name in now.strengths.byPlayer);
  byId("play-options").hidden = mode !== "play";

  const lack = whyNot(now, game);
  fill("tile-fields", ...(lack ? paragraphs([lack]) : tileRows(mode, now, tiles)));
  byId("tiles-box").hidden = mode === "play";
  byId("start").textContent = START[mode];
  inputById("start").disabled = Boolean(lack);
  byId("summary-title").textContent = `How to play ${game.title}`;
  fill("summary", ...paragraphs(now.summary));
}

/** Why the game cannot be begun in the chosen way, if it cannot. @param {Consequences} now @param {Game} game */
function whyNot(now, game) {
  if (mode === "set-up" && !now.canSetUp) return "A position can be set up in All Fives, and in its preset Block.";
  return mode === "enter" && !now.entry ? `${game.title} has no transcripts, so it cannot be entered.` : "";
}

/** @param {string} size */
function chooseSize(size) {
  rules.seats = Number(size);
  check();
}

function beginning() {
  if (mode === "play" || !table) {
    return {
      kind: "play",
      rules,
      seats,
      seed: inputById("seed").value,
      draws_for_seats: inputById("draw-seats").checked,
    };
  }
  const players = mode === "enter" ? { names: seats.map((seat) => seat.name) } : { seats };
  return { kind: mode, rules, ...players, ...tilesAsked(mode, table, tiles) };
}

/** Run a button's request, which it cannot start twice. @param {string} id @param {() => Promise<void>} work */
async function whileDisabled(id, work) {
  inputById(id).disabled = true;
  fill("form-error");
  await work().catch(showError);
  inputById(id).disabled = false;
}

async function compare() {
  /** @type {{sentences: string[], page: string, file: string}} */
  const { sentences, page, file } = await request("POST", "comparisons", rules);
  const link = element("a", { href: page, target: "_blank" }, "Open the whole comparison");
  fill("comparison", ...paragraphs(sentences.slice(0, 3)), element("p", {}, link, " ", element("small", {}, file)));
  window.open(page); // after a long wait a browser may refuse this, so the link stays
}

async function measure() {
  await request("POST", "strengths", rules);
  await check();
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  localStorage.setItem("name", seats.find((seat) => seat.player === null)?.name ?? "");
  whileDisabled("start", () => begin(beginning()));
};
byId("modes").onchange = (event) => {
  mode = /** @type {Mode} */ (/** @type {HTMLInputElement} */ (event.target).value);
  if (table) showTable(table);
};
byId("compare").onclick = () => whileDisabled("compare", compare);
byId("measure").onclick = () => whileDisabled("measure", measure);
byId("reset").onclick = () => choosePreset(rules.preset);
// Enter in a setting should check it, not start a game.
byId("settings").onkeydown = (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  check();
};
