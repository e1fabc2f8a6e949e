"use strict";

// A replay is a whole page of its own, which waits in an attribute until someone opens it.
for (const frame of document.querySelectorAll("iframe[data-page]")) {
  frame.parentElement.addEventListener("toggle", () => (frame.srcdoc = frame.dataset.page), { once: true });
  frame.addEventListener("load", () => {
    const page = frame.contentDocument.documentElement;
    const fit = () => (frame.style.height = `${Math.min(page.offsetHeight + 2, 3000)}px`);
    passOnTheTheme();
    if (frame.srcdoc) new ResizeObserver(fit).observe(page);
  });
}

function passOnTheTheme() {
  const chosen = document.documentElement.dataset.theme;
  for (const frame of chosen ? document.querySelectorAll("iframe") : []) {
    frame.contentDocument.documentElement.dataset.theme = chosen;
  }
}

const theme = document.getElementById("theme");
theme.hidden = false;
theme.addEventListener("click", () => {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  passOnTheTheme();
});
