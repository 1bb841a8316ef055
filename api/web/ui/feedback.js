// Telling the player what is going on: busy states, errors, and screen reader announcements.

import { YahtzeeError } from "../client/index.js";
import { el, fill } from "../lib/dom.js";

const NEWS_KEPT = 10;
const SENTENCES = {
  api_key_required:
    "Games on this server are made elsewhere, and its tools are closed. Open a game from its link.",
  version_mismatch: "The game had moved on. This is how it stands now.",
};
const notice = document.querySelector("#notice");
const news = document.querySelector("#news");

/** An error that the page finds itself, which is then shown like one of the server's. */
export const pageError = (detail) => new YahtzeeError({ code: "invalid_request", detail });

/** Runs `work`, and passes the message and code of any API error to `report`. */
export async function reporting(work, report = showNotice) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof YahtzeeError)) throw error;
    if (error.code !== "cancelled") report(sentenceFor(error), error.code);
  }
}

// A 422's own detail also names the field, which means nothing to a player.
function sentenceFor({ code, detail, errors }) {
  return SENTENCES[code] ?? errors?.[0].detail ?? detail;
}

/** Like `reporting`, but also marks `element` as busy until the work is done. */
export async function whileBusy(element, work, report) {
  element.setAttribute("aria-busy", "true");
  await reporting(work, report).finally(() => element.removeAttribute("aria-busy"));
}

/** A held key would press whichever button takes the focus next, and the one after that. */
export function ignoreHeldEnter(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

/** A button that is busy until the promise from `work` settles. */
export function actionButton(selector, attributes, label, work) {
  const button = el(selector, { "data-key": label, ...attributes, onclick }, label);
  function onclick(click) {
    // A response can arrive within a double click, whose second click would use another roll.
    if (click.detail > 1 || button.getAttribute("aria-disabled") === "true") return;
    clearNotice();
    whileBusy(button, work);
  }
  return button;
}

/**
 * Runs `work` on submit, one at a time. An error shows in `.error` and clears `.outcome`. A submit
 * during the work is dropped, unless the form has an outcome, which must end up matching its fields.
 */
export function onSubmit(form, work) {
  const errorText = form.querySelector(".error");
  const outcome = form.querySelector(".outcome");
  const dropOutcome = () => outcome?.replaceChildren();
  let waiting = null;
  async function run(button) {
    waiting = null;
    fill(errorText);
    await whileBusy(button, () => work(form.elements, button), report);
    if (waiting) await run(waiting);
  }
  function report(message) {
    dropOutcome();
    fill(errorText, message).scrollIntoView({ block: "nearest" });
  }
  // Fires when the browser's own validation rejects a field. It does not bubble.
  form.addEventListener("invalid", dropOutcome, { capture: true });
  form.addEventListener("input", () => fill(errorText));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter ?? form.querySelector("[type=submit]");
    if (!form.querySelector("[aria-busy]")) run(button);
    else if (outcome) waiting = button;
  });
  return form;
}

export function errorLine(message) {
  return el("p.error", { role: "alert" }, message);
}

function showNotice(message) {
  fill(notice, el("p", message), el("button.quiet", { onclick: clearNotice }, "Dismiss"));
}

export function clearNotice() {
  fill(notice);
}

/** Read aloud by screen readers, and otherwise unseen. */
export function announce(sentence) {
  news.append(el("p", sentence));
  if (news.children.length > NEWS_KEPT) news.firstChild.remove();
}
