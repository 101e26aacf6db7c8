// Goes from screen to screen. A change is kept until the server has answered it, so none is lost.

import { fetchHtml, pause } from "./network.js";
import { fill, notify, show } from "./screen.js";

const UNSENT = "blot-unsent";

let work = new AbortController(); // all that belongs to the present screen
let begun = new WeakSet(); // the elements whose part of that work is under way
let isSending = false;
let followNext = null; // a link to another screen that was tapped meanwhile

function startAfresh() {
  work.abort();
  work = new AbortController();
  begun = new WeakSet();
  return work.signal;
}

function unlessAborted(error) {
  if (error.name !== "AbortError") throw error;
}

// Fetches what the screen is waiting for, and sends the form that moves by itself, if it has one.
export function settle() {
  for (const element of document.querySelectorAll("[data-load], form[data-after]")) {
    if (!begun.has(element)) (element.dataset.load ? load : moveByItself)(element, work.signal).catch(unlessAborted);
    begun.add(element);
  }
  for (const field of document.querySelectorAll("[data-link]")) field.value = new URL(field.value, location).href;
}

async function load(place, signal) {
  await pause(Number(place.dataset.after ?? 0), signal);
  const reply = await fetchHtml(place.dataset.load, { signal });
  if (reply.problem) place.replaceChildren(reply.problem);
  else fill(place, reply.page);
  place.classList.remove("waiting");
  if (place.dataset.then === "refresh" && !reply.problem) refresh();
  else settle();
}

// The computer thinks during the pause, and not after it.
async function moveByItself(form, signal) {
  const shown = pause(Number(form.dataset.after), signal);
  const body = new URLSearchParams(new FormData(form));
  const [reply] = await Promise.all([fetchHtml(form.getAttribute("action"), { method: "POST", body, signal }), shown]);
  arrive(reply, { replace: true, byItself: true });
}

function arrive(reply, { replace, byItself = false }) {
  if (reply.problem) {
    notify(reply.problem);
    settle();
    return;
  }
  const isSamePath = new URL(reply.url).pathname === location.pathname;
  if (reply.url !== location.href) history[replace ? "replaceState" : "pushState"](null, "", reply.url);
  startAfresh();
  show(reply.page, { keepPlace: isSamePath && replace, keepOpen: byItself });
  settle();
}

export async function open(address, { replace = false } = {}) {
  if (isSending) {
    if (!replace) followNext = address;
    return;
  }
  try {
    const reply = await fetchHtml(address, { signal: startAfresh() });
    arrive(reply, { replace });
  } catch (error) {
    unlessAborted(error);
  }
}

export function refresh() {
  return open(location.href, { replace: true });
}

export function send(form, button) {
  const fields = new URLSearchParams(new FormData(form, button)).toString();
  const address = form.getAttribute("action");
  if (form.getAttribute("method") === "get") {
    open(`${address}?${fields}`);
  } else if (!isSending) {
    button?.classList.add("sent");
    deliver({ address, fields }).then(() => button?.classList.remove("sent"));
  }
}

async function deliver(change) {
  isSending = true;
  localStorage.setItem(UNSENT, JSON.stringify(change));
  const body = new URLSearchParams(change.fields);
  const reply = await fetchHtml(change.address, { method: "POST", body, signal: startAfresh() });
  localStorage.removeItem(UNSENT);
  isSending = false;
  arrive(reply, { replace: new URL(reply.url).pathname === location.pathname });
  if (followNext && !reply.problem) open(followNext);
  followNext = null;
}

// Sends a change that a reload cut off. The server takes one that it has had already as nothing.
export function resend() {
  const change = localStorage.getItem(UNSENT);
  if (change) deliver(JSON.parse(change));
  return Boolean(change);
}
