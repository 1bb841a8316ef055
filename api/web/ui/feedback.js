// Telling the player what is going on: work under way, refusals, and news for screen readers.

import { Problem } from "../api/request.js";
import { el, fill } from "../lib/dom.js";

const NEWS_KEPT = 10;
const notice = document.querySelector("#notice");
const news = document.querySelector("#news");

/** Marks `element` as busy while `work` runs, and hands a refusal's sentence to `report`. */
export async function whileBusy(element, work, report = showNotice) {
  element.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    report(error.message);
  } finally {
    element.removeAttribute("aria-busy");
  }
}

/** A button that is busy until the promise from `work` settles. */
export function actionButton(selector, attributes, label, work) {
  const button = el(selector, { "data-key": label, ...attributes, onclick }, label);
  function onclick(click) {
    // The answer can beat a double click's second half, which would then spend another roll.
    if (click.detail > 1 || button.getAttribute("aria-disabled") === "true") return;
    clearNotice();
    whileBusy(button, work);
  }
  return button;
}

/** Runs `work` on submit, one at a time. A refusal is shown in the form's `.refusal`. */
export function onSubmit(form, work) {
  const refusal = form.querySelector(".refusal");
  const report = (message) => fill(refusal, message).scrollIntoView({ block: "nearest" });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.querySelector("[aria-busy]")) return;
    const button = event.submitter ?? form.querySelector("[type=submit]");
    fill(refusal);
    whileBusy(button, () => work(form.elements, button), report);
  });
  return form;
}

export function refusalLine(message) {
  return el("p.refusal", { role: "alert" }, message);
}

export function showNotice(message) {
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
