// Draws a stretch of one partition, with flags on the boundaries between its records, as the teacher's window does.

const cellPitch = 56;

const cellsThatFit = () => Math.max(3, Math.floor((byId("strip").clientWidth - 4) / cellPitch));

/** @param {string} key @returns {number} */
const hueOf = (key) => [...key].reduce((hash, c) => (hash * 31 + c.codePointAt(0) * 137) % 360, 7);

/** A flag whose offset is out of view waits at that edge, and points onward. */
function placeMark(kind, label, offset, seen) {
  const strip = byId("strip");
  const mark = strip.querySelector(`.${kind}`) || strip.appendChild(make("div", { className: `mark ${kind}` }, make("span")));
  mark.hidden = offset === null;
  if (mark.hidden) return;
  const left = seen.cells.filter((cell) => cell.offset < offset).length * cellPitch;
  mark.style.left = `${left}px`;
  mark.classList.toggle("flipped", left > strip.clientWidth - 130);
  mark.firstChild.textContent = `${offset < seen.start_offset ? "← " : ""}${label} ${offset}${offset > (seen.next_offset ?? Infinity) ? " →" : ""}`;
}

/**
 * @param {{cells: Object[], start_offset: number, next_offset: number}} seen
 * @param {{end: ?number, committed: ?number, position: ?number, selected: ?number}} offsets
 * @param {function(Object)} choose
 */
function drawStrip(seen, offsets, choose) {
  const strip = byId("strip");
  // Cells are kept and refilled, since a tap on one that is replaced meanwhile would be lost.
  const buttons = [...strip.querySelectorAll(".cell")];
  buttons.slice(seen.cells.length).forEach((button) => button.remove());
  seen.cells.forEach((cell, i) => {
    const button = buttons[i] || strip.appendChild(make("button", { className: "cell" }, make("b", { className: "cut" }), make("span", { className: "cut" })));
    button.firstChild.textContent = cell.offset > 99999 ? `…${String(cell.offset).slice(-3)}` : cell.offset;
    button.lastChild.textContent = cell.key;
    button.classList.toggle("keyed", cell.key !== null);
    button.style.cssText = `left: ${i * cellPitch + 3}px; --hue: ${hueOf(cell.key || "")}`;
    button.setAttribute("aria-pressed", cell.offset === offsets.selected);
    button.onclick = () => choose(cell);
  });
  placeMark("end", "end", offsets.end, seen);
  placeMark("committed", "committed", offsets.committed, seen);
  placeMark("position", "position", offsets.position, seen);
}
