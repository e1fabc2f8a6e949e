// Keeps the boards readable and steady while their HTML is replaced, for replays and the play page alike.

const GLIDE = { duration: 350, easing: "ease-out" };
const FAR = 1.25; // units to a pixel, beyond which a stacked tile's numeral is too small to read
const SMALL = 1.8; // beyond this the axes have room for only every other number
const TINY = 3.2; // and beyond this for none
const TOO_SMALL = 3; // for pips to be counted

/** The boards that the reader has asked to see whole, by their numbers. @type {Set<string | undefined>} */
const shownWhole = new Set();

/** @param {Element} stage */
const framesIn = (stage) => /** @type {HTMLElement[]} */ ([...stage.querySelectorAll(".board-frame")]);

/** @param {Element} frame */
const boardIn = (frame) => /** @type {SVGSVGElement} */ (frame.querySelector(".board"));

/** @param {Element} frame */
const viewportIn = (frame) => /** @type {HTMLElement} */ (frame.querySelector(".viewport"));

/** From a board's units to the window's pixels. @param {Element} frame */
const matrixOf = (frame) => boardIn(frame).getScreenCTM() ?? new DOMMatrix();

/**
 * Put new HTML on the stage. The tiles stay where they were on the screen, or glide if their board needs more room.
 * @param {Element} stage
 * @param {string} html
 */
export function showTabletop(stage, html) {
  const before = new Map(framesIn(stage).map((frame) => [frame.dataset.board, matrixOf(frame)]));
  stage.innerHTML = html;
  for (const frame of framesIn(stage)) {
    fit(frame);
    const old = before.get(frame.dataset.board);
    const viewport = viewportIn(frame);
    if (old) {
      const now = matrixOf(frame);
      viewport.scrollBy(now.e - old.e, now.f - old.f);
    } else {
      viewport.scrollTo(
        (viewport.scrollWidth - viewport.clientWidth) / 2,
        (viewport.scrollHeight - viewport.clientHeight) / 2,
      );
    }
    const news = frame.querySelector(".suggestion:last-child use") ?? frame.querySelector(".last");
    if (news) bringIntoView(news);
    if (old) glide(frame, old);
  }
}

/** Scroll a board just enough to show one of its parts. @param {Element} part */
export function bringIntoView(part) {
  const viewport = part.closest(".viewport");
  if (!viewport) return;
  const outer = viewport.getBoundingClientRect();
  const inner = part.getBoundingClientRect();
  const margin = 30;
  viewport.scrollBy(
    Math.min(inner.left - margin - outer.left, 0) + Math.max(inner.right + margin - outer.right, 0),
    Math.min(inner.top - margin - outer.top, 0) + Math.max(inner.bottom + margin - outer.bottom, 0),
  );
}

/** Size the labels again whenever the stage changes its size. @param {Element} stage */
export function followResizing(stage) {
  new ResizeObserver(() => framesIn(stage).forEach(fit)).observe(stage);
}

/** Size a board's labels for its scale, and offer to zoom out if it is too large for its frame. @param {HTMLElement} frame */
function fit(frame) {
  const isWhole = shownWhole.has(frame.dataset.board);
  frame.classList.toggle("whole", isWhole);
  const board = boardIn(frame);
  const { width, height } = board.viewBox.baseVal;
  const unit = Math.max(width / (board.clientWidth || width), height / (board.clientHeight || height));
  board.style.setProperty("--unit", unit.toFixed(2));
  board.classList.toggle("far", unit > FAR);
  board.classList.toggle("small", unit > SMALL);
  board.classList.toggle("tiny", unit > TINY);

  frame.querySelector(".zoom")?.remove();
  const viewport = viewportIn(frame);
  const isEnlarged = frame.classList.contains("enlarged");
  if (isEnlarged || (unit > TOO_SMALL && frame.closest(".seats") && !isWhole)) {
    const button = addZoom(frame, isEnlarged ? "Close" : "Enlarge", () => frame.classList.toggle("enlarged"));
    button.classList.toggle("enlarge", !isEnlarged);
  } else if (isWhole || viewport.scrollWidth > viewport.clientWidth || viewport.scrollHeight > viewport.clientHeight) {
    const { board: number } = frame.dataset;
    addZoom(frame, isWhole ? "Zoom in" : "See all", () => shownWhole.delete(number) || shownWhole.add(number));
  }
}

/** @param {HTMLElement} frame @param {string} label @param {() => unknown} toggle */
function addZoom(frame, label, toggle) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "zoom" });
  button.textContent = label;
  button.addEventListener("click", () => {
    toggle();
    fit(frame);
    bringIntoView(frame.querySelector(".last") ?? boardIn(frame));
  });
  frame.append(button);
  return button;
}

/**
 * Animate a board from where it was.
 * @param {HTMLElement} frame
 * @param {DOMMatrix} old
 */
function glide(frame, old) {
  const now = matrixOf(frame);
  const hasMoved = Math.abs(now.a - old.a) > 0.001 || Math.hypot(now.e - old.e, now.f - old.f) > 1;
  if (!hasMoved || !now.a || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const corner = boardIn(frame).getBoundingClientRect();
  const scale = old.a / now.a;
  const x = old.e - corner.left - scale * (now.e - corner.left);
  const y = old.f - corner.top - scale * (now.f - corner.top);
  boardIn(frame).animate({ transform: [`translate(${x}px, ${y}px) scale(${scale})`, "none"] }, GLIDE);
}
