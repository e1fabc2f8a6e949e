// The form's rows for the players, and its fields for the tiles of a real game or a position.

import { capitalised, element } from "./dom.js";
import { tileFields, UNSEEN } from "./tiles.js";

/** @typedef {import("./types.js").Consequences} Consequences */
/** @typedef {import("./types.js").SeatChoice} SeatChoice */
/** @typedef {"play" | "enter" | "set-up"} Mode */

const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];

/** @param {Mode} mode @param {number} seat */
const seatLabel = (mode, seat) => (mode === "set-up" && seat === 0 ? "To move" : (ORDINALS[seat] ?? ""));

/**
 * @param {Mode} mode
 * @param {SeatChoice[]} seats kept up to date
 * @param {import("./types.js").Game} game
 * @param {Consequences} table
 */
export function seatRows(mode, seats, game, { sides, strengths }) {
  return seats.map((choice, seat) => {
    const team = sides < seats.length ? `, team ${(seat % sides) + 1}` : "";
    const label = seatLabel(mode, seat) + team;
    const name = element("input", {
      value: choice.name,
      maxLength: 16,
      placeholder: "Name",
      ariaLabel: `${label}: name`,
    });
    name.oninput = () => {
      choice.name = name.value;
    };
    const options = game.players.map(({ name: player, label: level }) => {
      const strength = strengths.byPlayer[player];
      return new Option(strength ? `${level}: ${strength}` : level, player);
    });
    const player = element("select", { ariaLabel: `${label}: player` }, new Option("A person", ""), ...options);
    player.value = choice.player ?? "";
    player.hidden = mode === "enter";
    name.hidden = mode !== "enter" && choice.player !== null;
    player.onchange = () => {
      choice.player = player.value || null;
      name.hidden = choice.player !== null;
    };
    return element("div", { className: `seat-choice s${seat}` }, element("span", {}, label), player, name);
  });
}

/**
 * @param {Mode} mode
 * @param {Consequences} table
 * @param {Record<string, string>} values kept up to date
 * @returns {Node[]}
 */
export function tileRows(mode, { entry, seats, sides, hasSpinner }, values) {
  if (mode === "play" || !entry) return [];
  const everySeat = Array.from({ length: seats }, (_, seat) => seat);
  if (mode === "enter") {
    const hands = everySeat.map((seat) => ({
      key: `hand-${seat}`,
      label: `${ORDINALS[seat]} player’s ${entry.handSize} tiles, if you saw them`,
    }));
    const rows = Object.entries(entry.rows).map(([key, size]) => ({
      key,
      size,
      label: `${capitalised(key)}: ${size} tiles, from its first slot`,
    }));
    return tileFields([...hands, ...rows], entry.palette, values);
  }
  const spinner = [
    { key: "spinner", label: "The spinner, if the line has several doubles" },
    { key: "up", label: "Tiles above the spinner, going outward" },
    { key: "down", label: "Tiles below the spinner, going outward" },
  ];
  const line = { key: "line", label: "The line, from left to right" };
  const fields = [line, { key: "hand", label: "The hand of the player to move" }, ...(hasSpinner ? spinner : [])];
  const counts = everySeat
    .slice(1)
    .map((seat) => numberField(`count-${seat}`, `${ORDINALS[seat]} player holds`, 1, values));
  const scores = everySeat
    .slice(0, sides)
    .map((side) => numberField(`score-${side}`, `Score, ${seatLabel(mode, side).toLowerCase()}`, 0, values));
  const faceUp = { ...entry.palette, tiles: entry.palette.tiles.filter((tile) => tile.name !== UNSEEN) };
  return [...tileFields(fields, faceUp, values), element("p", { className: "row" }, ...counts, ...scores)];
}

/** @param {string} key @param {string} label @param {number} usual @param {Record<string, string>} values */
function numberField(key, label, usual, values) {
  values[key] ??= String(usual);
  const input = element("input", { type: "number", name: key, value: values[key], required: true, max: "999" });
  input.min = usual ? "1" : "-99";
  input.oninput = () => {
    values[key] = input.value;
  };
  return element("label", { className: "tile-field" }, label, input);
}

/**
 * What a request to enter a game or to set up a position says of the tiles.
 * @param {Mode} mode
 * @param {Consequences} table
 * @param {Record<string, string>} values
 */
export function tilesAsked(mode, { entry, seats, sides, hasSpinner }, values) {
  /** @param {string} key */
  const given = (key) => values[key] ?? "";
  const everySeat = Array.from({ length: seats }, (_, seat) => seat);
  if (mode === "enter") {
    const rows = Object.fromEntries(Object.keys(entry?.rows ?? {}).map((key) => [key, given(key)]));
    return { hands: everySeat.map((seat) => given(`hand-${seat}`)), rows };
  }
  const keys = ["line", "hand", ...(hasSpinner ? ["spinner", "up", "down"] : [])];
  const counts = everySeat.slice(1).map((seat) => Number(given(`count-${seat}`)));
  const scores = everySeat.slice(0, sides).map((side) => Number(given(`score-${side}`)));
  return { problem: { ...Object.fromEntries(keys.map((key) => [key, given(key)])), counts }, scores };
}
