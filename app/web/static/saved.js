// The list of saved games, and opening a file.

import { byId, element, inputById } from "./dom.js";
import { newGameId, report, request } from "./server.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {import("./types.js").SavedGame[]} games */
export function listSaved(games) {
  const items = games.map(({ id, changed, title, names, scores, status, is_over: isOver }) => {
    const standing = names.map((name, seat) => `${name} ${scores[seat]?.replace("-", "−")}`).join(", ");
    const link = element(
      "a",
      { href: `#game=${id}`, title: status },
      element("b", {}, title),
      isOver ? element("small", {}, "Finished") : element("span", { className: "grade size1" }, "Resume"),
      element("span", {}, standing),
      element("small", {}, WHEN.format(new Date(changed))),
    );
    return element("li", {}, link);
  });
  byId("saved").replaceChildren(...items);
}

/** @param {object} beginning */
export async function begin(beginning) {
  const id = newGameId();
  await request("PUT", `games/${id}`, beginning);
  location.hash = `game=${id}`;
}

byId("file").onchange = () => {
  const file = inputById("file").files?.[0];
  if (!file) return;
  const reader = new FileReader();
  reader.onload = () => {
    const content = String(reader.result).split("base64,")[1] ?? "";
    begin({ kind: "open", name: file.name.slice(-200), content }).catch(report);
    inputById("file").value = "";
  };
  reader.readAsDataURL(file);
};
