// Puts what the server has drawn on the screen, and keeps the reader's place.

const NOTICE_MS = 6000;
const FOCUSABLE = ":is(button:enabled, a[href], input)";

let noticeTimer;

export function notify(text, { stays = false } = {}) {
  const notice = document.getElementById("notice");
  notice.textContent = text ?? "";
  notice.hidden = !text;
  clearTimeout(noticeTimer);
  if (text && !stays) noticeTimer = setTimeout(notify, NOTICE_MS);
}

function speak(nodes) {
  document.getElementById("spoken").textContent = [...nodes]
    .map((node) => `${node.textContent} ${node.querySelector("[role=img]")?.ariaLabel ?? ""}`)
    .join(" ");
}

// The same control if it is still there, or else the first that the screen asks for.
function refocus(id) {
  const same = document.getElementById(id);
  const target = same?.matches(FOCUSABLE) ? same : document.querySelector(`[data-focus] ${FOCUSABLE}`);
  (target ?? document.querySelector("main")).focus({ preventScroll: true });
}

export function show(page, { keepPlace, keepOpen }) {
  const focused = document.activeElement?.id;
  const opened = keepOpen && document.querySelector(":popover-open")?.id;
  for (const { name, value } of page.documentElement.attributes) document.documentElement.setAttribute(name, value);
  document.title = page.title;
  document.getElementById("screen").replaceWith(page.getElementById("screen"));
  notify(null);
  if (!keepPlace) scrollTo(0, 0);
  refocus(focused);
  if (opened) document.getElementById(opened)?.showPopover();
  speak(document.querySelectorAll("[data-spoken]"));
}

// A part marked `data-elsewhere` replaces its namesake, and the rest replaces `place`.
export function fill(place, page) {
  for (const part of page.querySelectorAll("[data-elsewhere]")) {
    part.remove();
    document.getElementById(part.id)?.replaceWith(part);
  }
  const spoken = page.querySelectorAll("[data-spoken]");
  if (spoken.length) speak(spoken);
  place.replaceWith(...page.body.childNodes);
}
