// Fetches HTML, and goes on trying while the server is away or busy.

import { notify } from "./screen.js";

const RETRY_MS = 1000;
const BUSY = 503;

export function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, milliseconds);
    signal.addEventListener("abort", () => {
      clearTimeout(timer);
      reject(signal.reason);
    });
  });
}

async function attempt(address, options) {
  const response = await fetch(address, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const problem = response.ok ? null : (page.getElementById("problem") ?? page.body).textContent;
  return { url: response.url, page, problem, isBusy: response.status === BUSY };
}

export async function fetchHtml(address, options) {
  for (let hasFailed = false; ; hasFailed = true) {
    try {
      const reply = await attempt(address, options);
      if (!reply.isBusy) {
        if (hasFailed) notify(null);
        return reply;
      }
      notify(reply.problem, { stays: true });
    } catch {
      options.signal.throwIfAborted();
      notify(document.getElementById("screen").dataset.offline, { stays: true });
    }
    await pause(RETRY_MS, options.signal);
  }
}
