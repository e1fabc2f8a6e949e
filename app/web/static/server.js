// Requests to the server, with the progress of any that has to wait, and the message for any that fails.

import { byId } from "./dom.js";

/** @typedef {{job: string, label: string, share: number | null, seconds: number}} Progress */

const GONE = "The server is not running. Your game is saved: start “dominolab play” again, and reload this page.";
const MESSAGE_MILLISECONDS = 7000;

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if there was no answer */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The person stopped waiting for the answer. */
export class Stopped extends Error {}

/**
 * Send a request, and send it again for as long as the server says that it is still working on it.
 * @template Answer
 * @param {"GET" | "POST" | "PUT"} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
export async function request(method, path, body) {
  const init = { method, headers: { "content-type": "application/json" }, body: body ? JSON.stringify(body) : null };
  /** @type {Progress | undefined} */
  let progress;
  let isStopped = false;
  try {
    for (;;) {
      const response = await fetch(`/api/${path}`, init).catch(() => {
        throw new Refusal(GONE, 0);
      });
      const answer = await response.json();
      if (!response.ok) throw new Refusal(answer.error, response.status);
      if (response.status !== 202) return answer;
      progress = /** @type {Progress} */ (answer);
      if (isStopped) {
        await request("POST", `jobs/${progress.job}/stop`, {});
        throw new Stopped();
      }
      showProgress(progress, () => {
        isStopped = true;
      });
    }
  } finally {
    if (progress) byId("progress").hidden = true;
  }
}

/** @param {Progress} progress @param {() => void} onStop */
function showProgress({ label, share, seconds }, onStop) {
  byId("progress").hidden = false;
  byId("progress-label").textContent = label;
  byId("progress-time").textContent = seconds > 1 ? `${seconds} s` : "";
  byId("progress-stop").onclick = onStop;
  if (share === null) byId("progress-bar").removeAttribute("value");
  else byId("progress-bar").setAttribute("value", String(share));
}

let messageTimer = 0;

/** Tell the person why something could not be done. @param {unknown} error */
export function report(error) {
  if (error instanceof Stopped) return;
  if (!(error instanceof Refusal)) throw error;
  const message = byId("message");
  message.textContent = error.message;
  message.hidden = false;
  clearTimeout(messageTimer);
  if (error.status) messageTimer = setTimeout(clearMessage, MESSAGE_MILLISECONDS + 30 * error.message.length);
}

export function clearMessage() {
  byId("message").hidden = true;
}

/** The page names a new game, so that a request that is sent twice begins only one. */
export function newGameId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
