// The list of turns and the chart of winning chances, which both point at one turn and both lead to another.

/**
 * @param {Element} panel holds the list, and perhaps the chart
 * @param {number} turn how many turns have been played
 */
export function pointAtTurn(panel, turn) {
  const list = /** @type {HTMLElement} */ (panel.querySelector(".turns"));
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = list.querySelector(`[data-turn="${turn}"]`);
  if (item instanceof HTMLElement) {
    item.setAttribute("aria-current", "true");
    list.scrollTop = item.offsetTop + item.offsetHeight / 2 - list.clientHeight / 2;
  }

  const chart = panel.querySelector(".chances");
  if (!(chart instanceof HTMLElement)) return;
  /** @type {(number[] | null)[]} */
  const percentages = JSON.parse(chart.dataset.percentages ?? "[]");
  chart.querySelector(".cursor")?.setAttribute("style", `left: ${(100 * turn) / (percentages.length - 1)}%`);
  chart.querySelectorAll("output").forEach((output, side) => {
    const known = percentages[turn];
    output.value = known ? `${known[side]}%` : "";
  });
}

/**
 * The turn to which a click on the list or the chart leads, if any.
 * @param {MouseEvent} event
 * @returns {number | undefined}
 */
export function turnClicked(event) {
  if (!(event.target instanceof Element)) return undefined;
  const link = event.target.closest("[data-turn]");
  if (link instanceof HTMLElement) return Number(link.dataset.turn);
  const plot = event.target.closest(".plot");
  if (!(plot instanceof HTMLElement)) return undefined;
  const { left, width } = plot.getBoundingClientRect();
  return Math.round(Math.min(Math.max((event.clientX - left) / width, 0), 1) * Number(plot.dataset.turns));
}
