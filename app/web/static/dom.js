// Making and finding elements. Text always goes in as text; only the server's HTML is ever parsed.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => unknown} onclick @param {string} [className] */
export const button = (label, onclick, className = "") =>
  element("button", { type: "button", className, onclick }, label);

/** @param {string[]} texts */
export const paragraphs = (texts) => texts.map((text) => element("p", {}, text));

/** Fill an element, and show it only if that leaves something in it. @param {string} id @param {...Node} children */
export function fill(id, ...children) {
  byId(id).replaceChildren(...children);
  byId(id).hidden = children.length === 0;
}

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Set the bar under the table.
 * @param {string} headline
 * @param {string} instruction
 * @param {Node[]} choices
 * @param {string} [className] a seat's colour, or "warning"
 */
export function setBar(headline, instruction, choices, className = "") {
  byId("headline").textContent = headline;
  byId("instruction").textContent = instruction;
  byId("choices").replaceChildren(...choices);
  byId("bar").className = `card bar ${className}`;
}
