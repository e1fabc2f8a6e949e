// A game's review in the panel, and trying each of its mistakes again with the answer hidden.

import { showTabletop } from "../../../reports/templates/camera.js";
import { pointAtTurn } from "../../../reports/templates/turns.js";
import { button, byId, element, paragraphs, setBar } from "./dom.js";
import { offerMoves } from "./picker.js";
import { report, request } from "./server.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Move} Move */
/** @typedef {import("./types.js").Mistake} Mistake */
/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./game.js").Screen} Screen */

/** @type {Review | undefined} */
let review;

/** The list of turns with the review's marks, if there is a review. */
export const reviewedTurns = () => review?.turnItems;

export function forgetReview() {
  review = undefined;
  byId("review").replaceChildren();
}

/** @param {import("./types.js").Answer} answer */
export function showAnswer({ tabletop, note }) {
  byId("stage").classList.remove("just-moved");
  showTabletop(byId("stage"), tabletop);
  byId("note").innerHTML = note;
}

/** @param {View} view @param {Screen} screen */
export async function showReview(view, screen) {
  /** @type {Review} */
  const graded = await request("POST", `games/${view.id}/review`, { revision: view.revision });
  if (!location.hash.includes(view.id)) return;
  review = graded;
  const retrying = new Retrying(view, graded.mistakes, screen);
  const items = graded.mistakes.map((mistake, number) => mistakeItem(mistake, view, () => retrying.begin(number)));
  const page = element(
    "a",
    { href: `/api/games/${view.id}/review.html`, target: "_blank" },
    "The whole review, as a page",
  );
  byId("review").innerHTML = graded.chart;
  byId("review").append(
    element(
      "section",
      { className: "card" },
      ...paragraphs(graded.totals),
      items.length
        ? element("ol", { className: "mistakes" }, ...items)
        : element("p", {}, "No clear mistake to retry."),
      element("p", {}, page),
    ),
  );
  screen.restore();
  const worst = graded.mistakes.find((mistake) => mistake.isWorst);
  if (view.awaits === "nothing") {
    const start = items.length ? [button("Retry the mistakes", () => retrying.begin(0), "primary")] : [];
    setBar(view.headline, worst ? `${view.who[worst.seat]}’s worst mistake was on turn ${worst.turn}.` : "", start);
  }
  byId("review").firstElementChild?.scrollIntoView({ block: "nearest" });
}

/** @param {Mistake} mistake @param {View} view @param {() => void} retry */
function mistakeItem({ turn, seat, title, size, isWorst, text }, view, retry) {
  const grade = element("span", { className: `grade size${size}` }, isWorst ? `${title}, the worst` : title);
  const words = element("p", {}, element("b", {}, `${turn}. ${view.who[seat]} `), grade, element("br"), text);
  return element("li", {}, words, button("Retry", retry));
}

class Retrying {
  /** @param {View} view @param {Mistake[]} mistakes @param {Screen} screen */
  constructor(view, mistakes, screen) {
    this.view = view;
    this.mistakes = mistakes;
    this.screen = screen;
  }

  /**
   * @template Answer
   * @param {number} number
   * @param {string} what
   * @param {object} [body]
   * @returns {Promise<Answer>}
   */
  ask(number, what, body) {
    const { id, revision } = this.view;
    return request("POST", `games/${id}/mistakes/${number}/${what}`, { revision, ...body });
  }

  /** Show the position before a mistake. @param {number} number @param {string} [verdict] on the last try */
  begin(number, verdict) {
    const mistake = this.mistakes[number];
    if (!mistake) return;
    const isCurrent = this.screen.takeOver();
    /** @param {{tabletop: string, moves: Move[]}} position */
    const offer = ({ tabletop, moves }) => {
      if (!isCurrent()) return;
      byId("stage").classList.remove("just-moved");
      showTabletop(byId("stage"), tabletop);
      byId("latest").replaceChildren(element("p", { className: `card now s${mistake.seat}` }, mistake.text));
      byId("result").hidden = true;
      pointAtTurn(byId("panel"), mistake.turn);
      window.scrollTo(0, 0);
      offerMoves({
        moves,
        make: (move) => this.attempt(number, move, isCurrent).catch(report),
        headline: `Turn ${mistake.turn}:`,
        className: verdict ? "warning" : `s${mistake.seat}`,
        instruction: verdict ?? "find a better move.",
        extras: () => [button("Answer", () => this.reveal(number, "").catch(report))],
      });
    };
    this.ask(number, "position").then(offer, report);
  }

  /** @param {number} number @param {Move} move @param {() => boolean} isCurrent */
  async attempt(number, move, isCurrent) {
    /** @type {{isSolved: boolean, verdict: string}} */
    const { isSolved, verdict } = await this.ask(number, "attempts", { move: move.id });
    if (!isCurrent()) return;
    if (isSolved) await this.reveal(number, verdict);
    else this.begin(number, verdict);
  }

  /** @param {number} number @param {string} verdict */
  async reveal(number, verdict) {
    const isCurrent = this.screen.takeOver();
    const answer = await this.ask(number, "answer");
    if (!isCurrent()) return;
    showAnswer(answer);
    byId("panel").scrollTo(0, 0);
    const next =
      number + 1 < this.mistakes.length ? [button("Next mistake", () => this.begin(number + 1), "primary")] : [];
    setBar(verdict || "The review’s move", "", [...next, button("Back to the game", this.screen.restore)]);
  }
}
