import { el, fill } from "../lib/dom.js";

/** A read-only field with a button that copies it. */
export function copyField(label, text) {
  const input = el("input", { readonly: true, value: text, onfocus: () => input.select() });
  const outcome = el("p.muted.small", { role: "status" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      fill(outcome, "Copied.");
    } catch {
      // Plain-HTTP addresses have no navigator.clipboard, and elsewhere it may be denied.
      input.focus();
      fill(outcome, "The browser does not let this page copy. The link is selected: copy it.");
    }
  }

  const name = `Copy ${label.toLowerCase()}`;
  const button = el("button", { onclick: copy, "aria-label": name }, "Copy");
  return el("div", el("div.field-row", el("label.field", label, input), button), outcome);
}
