// Links and forms go through fetch, so that a tap changes the screen without loading a new page.

import { copy, moveFocus, pick } from "./controls.js";
import { open, refresh, resend, send, settle } from "./navigation.js";

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']");
  if (link && !(event.metaKey || event.ctrlKey || event.shiftKey)) {
    event.preventDefault();
    open(link.href, { replace: "replace" in link.dataset });
  } else if (event.target.matches("[data-copy]")) {
    copy(event.target);
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target, event.submitter);
});

document.addEventListener("change", ({ target }) => {
  if (target.closest("[data-pick]")) pick(target);
  else if (target.form?.matches("[data-on-change]")) target.form.requestSubmit();
});

document.addEventListener("keydown", moveFocus);

// A phone that wakes, or a tab that comes to the front, may have missed moves.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && document.querySelector("[data-game]")) refresh();
});

addEventListener("popstate", refresh);

if (!resend()) settle();
