// Hints: the best few moves on the board and in a list, drawn again each time that the server knows them better.

import { showTabletop } from "../../../reports/templates/camera.js";
import { pointAtTurn } from "../../../reports/templates/turns.js";
import { byId, element, fill } from "./dom.js";
import { prepareMove, repaint } from "./picker.js";
import { request } from "./server.js";

/** @typedef {import("./types.js").Hint} Hint */

/**
 * @param {import("./types.js").View} view
 * @param {() => boolean} isWanted whether the screen still shows this position
 */
export async function showHints({ id, revision, turn }, isWanted) {
  for (let isFinal = false; !isFinal && isWanted(); ) {
    /** @type {Hint} */
    let hint;
    try {
      hint = await request("POST", `games/${id}/hint`, { revision });
    } catch (error) {
      if (isWanted()) throw error;
      return;
    }
    if (!isWanted()) return;
    byId("stage").classList.remove("just-moved");
    showTabletop(byId("stage"), hint.tabletop);
    repaint();
    showList(hint);
    pointAtTurn(byId("panel"), turn);
    isFinal = hint.isFinal;
  }
}

/** @param {Hint} hint */
function showList({ moves, remarks, isFinal }) {
  const items = moves.map(({ id, name, figure, margin, outlook }) => {
    const chance = element("b", {}, figure, " ", element("small", {}, margin));
    const words = element("span", {}, name, element("small", {}, outlook));
    return element("li", {}, element("button", { type: "button", onclick: () => prepareMove(id) }, chance, words));
  });
  fill(
    "hints",
    element("h3", {}, "Best moves ", element("small", {}, isFinal ? "" : "thinking…")),
    element("ol", { className: "hint-list" }, ...items),
    element("p", { className: "hint-text" }, remarks),
  );
  byId("hints").ariaBusy = String(!isFinal);
}
