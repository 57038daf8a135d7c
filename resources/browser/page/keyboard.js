// Shares the keyboard between the window and the browser.

/** With Ctrl or Cmd, the window gets only the keys that edit text, and step back, step and pause. */
const WINDOW_KEYS = /^([acvxyz ]|Arrow.*|Backspace|Delete|Home|End|Enter)$/i;

export function leaveKeysToBrowser() {
  for (const type of ["keydown", "keyup"]) {
    addEventListener(type, (event) => {
      const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey; // Ctrl with Alt types a character.
      const isHistory = event.altKey && /^Arrow(Left|Right)$/.test(event.key);
      if ((isCommand && !WINDOW_KEYS.test(event.key)) || isHistory || /^F\d+$/.test(event.key)) event.stopPropagation();
    }, { capture: true });
  }
}

/** Qt takes all keys through one hidden field. A tablet would show its keyboard for it at every tap. */
export function showKeyboard(shows) {
  const field = document.querySelector("body > input");
  if (!field) return;
  field.inputMode = shows ? "text" : "none";
  field.autocapitalize = "off";
  field.setAttribute("aria-label", "Mini Kafka");
}
