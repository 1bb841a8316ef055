// Small dialogs that ask one thing.

import { el, focusSuccessor } from "../lib/dom.js";
import { errorLine, onSubmit } from "./feedback.js";

/** Asks before a step that cannot be taken back. Resolves to true if the player goes ahead. */
export function confirmStep({ question, consequence, label }) {
  return askInDialog({ question, label }, el("p.muted", consequence), () => {});
}

/**
 * Shows `content` as a form, and calls `work` with its fields and a signal that Cancel aborts. On an
 * error the dialog stays open. Resolves to true once the work is done, or to false on Cancel.
 */
export function askInDialog({ question, label }, content, work) {
  const opener = document.activeElement;
  const closed = new AbortController();
  const form = el(
    "form.stack",
    el("h2", question),
    content,
    errorLine(),
    el(
      "div.actions.end",
      el("button", { onclick: () => dialog.close() }, "Cancel"),
      el("button.primary", { type: "submit" }, label),
    ),
  );
  const dialog = el("dialog.narrow", { "aria-label": question }, form);
  onSubmit(form, async (fields) => {
    await work(fields, closed.signal);
    dialog.close("done");
  });
  document.body.append(dialog);
  dialog.showModal();
  form.querySelector("input")?.select();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      closed.abort();
      dialog.remove();
      if (!opener.isConnected) focusSuccessor(document, opener);
      resolve(dialog.returnValue === "done");
    });
  });
}

/** Their questions are about the game on screen, so they must not outlast it. */
export function cancelDialogs() {
  for (const dialog of document.querySelectorAll("dialog.narrow")) dialog.close();
}
