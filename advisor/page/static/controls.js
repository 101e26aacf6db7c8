// The few controls that HTML does not have.

import { notify } from "./screen.js";

// Counts the cards of a hand as they are tapped, and sends the form with the last.
export function pick(box) {
  const picker = box.closest("[data-pick]");
  const wanted = Number(picker.dataset.pick);
  const count = picker.querySelectorAll(":checked").length;
  if (count > wanted) {
    box.checked = false;
    return;
  }
  picker.querySelector("output").value = `${count} / ${wanted}`;
  if (count === wanted) box.form.requestSubmit();
}

// Over plain HTTP a phone has no `navigator.clipboard`.
export function copy(field) {
  field.select();
  if (document.execCommand("copy")) notify(field.dataset.copy);
}

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

// Within a group of cards or calls, an arrow goes to the nearest in its direction. Elsewhere a link may claim a key.
export function moveFocus(event) {
  const group = event.target.closest("[data-arrows]");
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey || event.metaKey) return;
  if (!group) {
    if (!event.target.matches("input, select")) document.querySelector(`[data-key=${event.key}]`)?.click();
    return;
  }
  event.preventDefault();
  const [x, y] = centre(event.target);
  const ahead = [...group.querySelectorAll("button:enabled, input")]
    .map((control) => {
      const [across, down] = centre(control);
      const along = (across - x) * direction[0] + (down - y) * direction[1];
      const aside = Math.abs((across - x) * direction[1] + (down - y) * direction[0]);
      return { control, along, distance: along + 4 * aside };
    })
    .filter(({ along }) => along > 10);
  ahead.sort((one, other) => one.distance - other.distance)[0]?.control.focus();
}
