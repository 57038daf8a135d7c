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

/** Qt takes all keys through one hidden field. */
const hiddenField = () => document.querySelector("body > input");

/** When a menu closes, Qt can leave the focus nowhere. Then no key would reach the window. */
export function keepFocus() {
  const refocus = () => document.activeElement === document.body && hiddenField()?.focus({ preventScroll: true });
  for (const type of ["focusout", "keydown", "keyup"]) addEventListener(type, () => setTimeout(refocus, 50), { capture: true });
}

/** A tablet would show its keyboard for the hidden field at every tap. */
export function showKeyboard(shows) {
  const field = hiddenField();
  if (!field) return;
  field.inputMode = shows ? "text" : "none";
  field.autocapitalize = "off";
  field.setAttribute("aria-label", "Mini Kafka");
}
