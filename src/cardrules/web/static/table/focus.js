// Keeping the keyboard's focus in the table when whatever had it goes away.

/** @type {(element: Element) => boolean} */
const isInSight = (element) => element.getClientRects().length > 0;

/**
 * Watches the focus in a shadow root. Call what it gives after each change that no click has made.
 * @param {ShadowRoot} root
 * @returns {() => void}
 */
export function keepingFocus(root) {
  /** @type {Element | null} */
  let focused = null;

  function rescue() {
    if (!focused || isInSight(focused)) return;
    /** @type {HTMLElement | null} */ (root.querySelector(".prompt, h1"))?.focus({ preventScroll: true });
  }

  root.addEventListener("focusin", ({ target }) => (focused = /** @type {Element} */ (target)));
  // A browser may also send this when the element goes, so look afterwards at whether it is there.
  root.addEventListener("focusout", () => setTimeout(() => {
    if (focused && isInSight(focused) && root.activeElement !== focused) focused = null;
  }));
  root.addEventListener("click", () => setTimeout(rescue));
  return rescue;
}
