"use strict";

// Each game waits in a template. Stepping only shows and hides its parts, by the turns in their data-on.
const games = document.querySelectorAll("template");
const stage = document.querySelector("main");
const [selector, slider, previous, next, position] = ["game", "turn", "previous", "next", "position"].map((id) =>
  document.getElementById(id),
);
let parts = [];

function showGame() {
  stage.replaceChildren(games[selector.selectedIndex].content.cloneNode(true));
  parts = Array.from(stage.querySelectorAll("[data-on]"), (element) => {
    const [first, last = Infinity] = element.dataset.on.split(" ").map(Number);
    return { element, first, last };
  });
  slider.max = stage.querySelector(".events").children.length - 1;
  showTurn(Number(games[selector.selectedIndex].dataset.opens));
}

function showTurn(wanted) {
  const lastTurn = Number(slider.max);
  const turn = Math.max(0, Math.min(wanted, lastTurn));
  for (const { element, first, last } of parts) {
    element.toggleAttribute("hidden", turn < first || turn > last);
    element.classList.toggle("new", turn === first);
  }
  const event = stage.querySelector(".events").children[turn];
  stage.querySelectorAll(".seat").forEach((card, seat) => {
    card.classList.toggle("moved", event.classList.contains(`s${seat}`));
  });
  stage.style.setProperty("--at", `${(100 * turn) / (lastTurn || 1)}%`);
  slider.value = turn;
  position.value = `Turn ${turn}\nof ${lastTurn}`;
  previous.setAttribute("aria-disabled", turn === 0);
  next.setAttribute("aria-disabled", turn === lastTurn);
}

const step = (turns) => showTurn(slider.valueAsNumber + turns);
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

selector.addEventListener("change", showGame);
slider.addEventListener("input", () => step(0));
previous.addEventListener("click", () => step(-1));
next.addEventListener("click", () => step(1));
document.addEventListener("keydown", (event) => {
  if (event.key in STEPS && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault(); // or a focused slider or selector would move as well
    step(STEPS[event.key]);
  }
});
stage.addEventListener("click", (event) => {
  const plot = event.target.closest(".plot")?.getBoundingClientRect();
  if (plot) showTurn(Math.round(((event.clientX - plot.left) / plot.width) * slider.max));
  if (event.target.matches(".notes button")) {
    showTurn(Number(event.target.value));
    window.scrollTo(0, 0);
  }
});

function followLink() {
  const linked = location.hash.match(/^#turn=(\d+)$/);
  if (linked) showTurn(Number(linked[1]));
}

window.addEventListener("hashchange", followLink);
showGame();
followLink();
