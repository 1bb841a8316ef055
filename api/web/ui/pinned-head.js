/**
 * Keeps the head of the table in `box` in view as the page scrolls, below the element that matches
 * `cover` if that is stuck above it. CSS alone cannot, since `box` itself scrolls sideways.
 */
export function pinHead(box, cover, signal) {
  function pin() {
    const above = document.querySelector(cover);
    const isStuck = above && getComputedStyle(above).position === "sticky";
    const edge = isStuck ? Math.max(above.getBoundingClientRect().bottom, 0) : 0;
    const { top, height } = box.getBoundingClientRect();
    const room = height - 2 * box.querySelector("thead").offsetHeight;
    box.style.setProperty("--pinned", `${Math.max(0, Math.min(edge - top, room))}px`);
  }

  window.addEventListener("scroll", pin, { signal });
  // The `cover` element can change its height without any scrolling.
  const observer = new ResizeObserver(pin);
  observer.observe(document.body);
  signal.addEventListener("abort", () => observer.disconnect());
}
