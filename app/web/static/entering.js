// The questions that are asked while a real game is entered, about tiles that the server has not been told of.

import { button, element, fill, setBar } from "./dom.js";
import { paletteOf, tileFields, UNSEEN } from "./tiles.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./game.js").Screen} Screen */

/**
 * Offer the unseen tiles that the player to move may have played.
 * @param {View} view
 * @param {Entry} entry
 * @param {Screen} screen
 * @returns {string | undefined} an instruction for the bar
 */
export function askWhichTileIsPlayed(view, { palette, playable, isHolding }, screen) {
  if (playable.length === 0) return undefined;
  const question = element("h3", {}, `Which tile did ${view.who[view.mover]} play?`);
  const tiles = paletteOf(
    palette,
    (name) => playable.includes(name),
    (tile) => screen.act({ kind: "hold", tile }),
  );
  if (!isHolding) fill("question", question, tiles);
  return "Enter the move that was made.";
}

/**
 * @param {[string, boolean]} question its words, and whether the tile may have gone unseen
 * @param {Entry} entry
 * @param {Screen} screen
 * @param {(drawn: string) => void} answer
 */
export function askWhichTileWasDrawn([words, mayBeUnseen], { palette }, screen, answer) {
  screen.takeOver();
  const tiles = paletteOf(palette, (name) => name !== UNSEEN || mayBeUnseen, answer);
  fill("question", element("h3", {}, words), tiles);
  setBar(words, "", [button("Cancel", screen.restore)]);
}

/** Ask for the tiles that were left in the unseen hands, or for the next deal. @param {View} view @param {Entry} entry @param {Screen} screen */
export function askAboutTheEnd(view, entry, screen) {
  const isDealing = view.awaits === "deal";
  const seats = view.who.map((name, seat) => ({ key: String(seat), name, hand: entry.hands[seat] ?? [] }));
  const fields = seats
    .filter(({ hand }) => isDealing || hand.includes(UNSEEN))
    .map(({ key, name, hand }) =>
      isDealing
        ? { key, label: `${name}’s tiles, if seen` }
        : { key, label: `${name}’s ${hand.length}`, size: hand.length },
    );
  /** @type {Record<string, string>} */
  const values = {};
  const hands = () => seats.map(({ key }) => values[key] ?? "");
  const leader = element("select", {}, ...view.who.map((name, seat) => new Option(`${name} leads`, String(seat))));
  leader.value = String(entry.leader ?? 0);
  const send = () =>
    screen.act(
      isDealing
        ? { kind: "next-hand", hands: hands(), leader: Number(leader.value) }
        : { kind: "show", hands: hands() },
    );
  const confirm = button(isDealing ? "Begin the hand" : "Count them", send, "primary");
  const title = isDealing ? "The next hand" : "The tiles that were left";
  const last = element("p", { className: "buttons" }, ...(isDealing ? [leader] : []), confirm);
  fill("question", element("h3", {}, title), ...tileFields(fields, entry.palette, values), last);
  setBar(view.headline, isDealing ? "Enter the next deal." : "The score needs the tiles that were left.", []);
}
