// Small dialogs that ask one thing.

import { el } from "../lib/dom.js";
import { errorLine, onSubmit } from "./feedback.js";

/** Asks before a step that cannot be taken back. Resolves to true if the player goes ahead. */
export function confirmStep({ question, consequence, label }) {
  return askInDialog({ question, label }, el("p.muted", consequence), () => {});
}

/**
 * Shows `content` as a form, and calls `work` with its fields. On an error the dialog stays open.
 * Resolves to true once the work is done, or to false if the player cancels.
 */
export function askInDialog({ question, label }, content, work) {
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
    await work(fields);
    dialog.close("done");
  });
  document.body.append(dialog);
  dialog.showModal();
  form.querySelector("input")?.select();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    });
  });
}
