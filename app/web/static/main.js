// Shows the screen that the address asks for: #new is the form, and #game=ID&turn=N a game.

import { byId } from "./dom.js";
import { closeGame, openGame } from "./game.js";
import { openLobby } from "./lobby.js";
import { clearMessage, report, request } from "./server.js";

/** @typedef {import("./types.js").Offer} Offer */

/** @param {"lobby" | "game"} screen */
function show(screen) {
  byId("lobby").hidden = screen !== "lobby";
  byId("game").hidden = byId("game-links").hidden = screen !== "game";
  if (screen === "lobby") {
    byId("title").textContent = "";
    document.title = "Dominolab";
  }
}

async function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const game = asked.get("game");
  clearMessage();
  closeGame();
  if (game) {
    try {
      await openGame(game, asked.get("turn"), () => show("game"));
      return;
    } catch (error) {
      history.replaceState(null, "", "#new");
      report(error);
    }
  }
  /** @type {Offer} */
  const offer = await request("GET", "offer");
  show("lobby");
  await openLobby(offer);
  const first = offer.startsAtOnce;
  if (first && !location.hash) {
    if (!offer.saved.some((saved) => saved.id === first)) await request("PUT", `games/${first}`, offer.firstChoice);
    location.replace(`#game=${first}`);
  }
}

window.addEventListener("hashchange", () => followAddress().catch(report));
followAddress().catch(report);
