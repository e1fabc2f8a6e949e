// The form's fields for a game's settings.

import { element } from "./dom.js";

/**
 * @param {import("./types.js").Field[]} fields
 * @param {Record<string, string>} preset the value of each setting that is not changed
 * @param {Record<string, string>} changes kept up to date
 * @param {() => void} onChange
 */
export function settingRows(fields, preset, changes, onChange) {
  return fields.map(({ name, label, meaning, accepts, choices }) => {
    const usual = preset[name] ?? "";
    const input = choices.length
      ? element("select", { name }, ...choices.map(([value, text]) => new Option(text, value)))
      : element("input", { name, placeholder: usual || "as usual", spellcheck: false });
    input.value = changes[name] ?? usual;
    const help = element("small", {}, choices.length ? meaning : `${meaning} (${accepts})`);
    const row = element("label", { className: "setting" }, element("span", {}, label, help), input);
    row.classList.toggle("changed", name in changes);
    input.oninput = () => {
      const value = input.value.trim();
      if (value === "" || value === usual) delete changes[name];
      else changes[name] = value;
      row.classList.toggle("changed", name in changes);
    };
    input.onchange = onChange;
    return row;
  });
}

/**
 * A row of radio buttons.
 * @param {string} name
 * @param {[string, string][]} options each a value and its label
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function radioButtons(name, options, chosen, choose) {
  return options.map(([value, label]) => {
    const input = element("input", { type: "radio", name, value, checked: value === chosen });
    input.onchange = () => choose(value);
    return element("label", {}, input, label);
  });
}
