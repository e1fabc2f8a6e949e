// A replay is a whole page of its own, which waits in an attribute until someone opens it.
for (const frame of document.querySelectorAll("iframe")) {
  const fold = /** @type {HTMLDetailsElement} */ (frame.parentElement);
  fold.addEventListener("toggle", () => {
    if (!fold.open) return;
    frame.srcdoc ||= frame.dataset.page ?? "";
    frame.scrollIntoView({ block: "end" });
  });
  frame.addEventListener("load", passOnTheTheme);
}

function passOnTheTheme() {
  const chosen = document.documentElement.dataset.theme;
  for (const frame of chosen ? document.querySelectorAll("iframe") : []) {
    if (frame.contentDocument) frame.contentDocument.documentElement.dataset.theme = chosen;
  }
}

const theme = /** @type {HTMLElement} */ (document.getElementById("theme"));
theme.hidden = false;
theme.addEventListener("click", () => {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  passOnTheTheme();
});
