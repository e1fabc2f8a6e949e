// Giving tiles by clicking their pictures.

import { element } from "./dom.js";

/** @typedef {import("./types.js").Palette} Palette */
/** @typedef {{key: string, label: string, size?: number}} TileField `size`, if known, is how many tiles it takes */

export const UNSEEN = "?";

/**
 * @param {Palette} palette
 * @param {(name: string) => boolean} isOffered
 * @param {(name: string) => void} choose
 */
export function paletteOf({ tiles, pictures }, isOffered, choose) {
  const made = element("div", { className: "palette", innerHTML: pictures });
  for (const { name, html } of tiles.filter((tile) => isOffered(tile.name))) {
    const title = name === UNSEEN ? "A tile that you did not see" : name;
    made.append(element("button", { type: "button", title, innerHTML: html, onclick: () => choose(name) }));
  }
  return made;
}

/** @param {HTMLInputElement} input */
const tilesIn = (input) => input.value.split(/[\s,]+/).filter(Boolean);

/**
 * Some fields for lists of tiles, which can be typed, or filled from one palette.
 * @param {TileField[]} fields
 * @param {Palette} palette
 * @param {Record<string, string>} values by key. It is kept up to date
 */
export function tileFields(fields, palette, values) {
  const rows = fields.map(({ key, label, size }) => {
    const input = element("input", { name: key, value: values[key] ?? "", spellcheck: false });
    const row = element("label", { className: "tile-field" }, label, input);
    return { key, size, input, row };
  });
  let current = rows[0];
  /** @param {typeof current} next */
  const fillNext = (next) => {
    current = next;
    for (const { row } of rows) row.classList.toggle("current", row === next?.row);
  };
  for (const each of rows) {
    each.input.onfocus = () => fillNext(each);
    each.input.oninput = () => {
      values[each.key] = each.input.value;
    };
  }
  fillNext(current);

  /** @param {string} name */
  const add = (name) => {
    if (!current) return;
    values[current.key] = current.input.value = [...tilesIn(current.input), name].join(" ");
    const following = rows[rows.indexOf(current) + 1];
    if (following?.size && tilesIn(current.input).length === current.size) fillNext(following);
  };
  const help = element("small", {}, "Click a field, then click its tiles or type them.");
  return [...rows.map(({ row }) => row), help, paletteOf(palette, () => true, add)];
}
