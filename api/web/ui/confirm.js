import { el } from "../lib/dom.js";

/** Asks before a step that cannot be taken back. Resolves to true if the player goes ahead. */
export function confirmStep({ question, consequence, label }) {
  const dialog = el(
    "dialog.narrow",
    { "aria-label": question },
    el("h2", question),
    el("p.muted", consequence),
    el(
      "div.actions.end",
      el("button", { onclick: () => dialog.close() }, "Cancel"),
      el("button.primary", { onclick: () => dialog.close("yes") }, label),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
