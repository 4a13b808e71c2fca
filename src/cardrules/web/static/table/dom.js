// Making elements. Text goes in only as text; the one markup is the library's own card art.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @type {(className: string, ...children: (Node | string | false | null)[]) => HTMLDivElement} */
export const box = (className, ...children) => make("div", { className }, ...children);

/** @type {(text: string, onclick: () => void, className?: string) => HTMLButtonElement} */
export const button = (text, onclick, className = "") =>
  make("button", { type: "button", onclick, className }, text);

/** @type {(svg: string, className: string) => HTMLSpanElement} */
export const art = (svg, className) => make("span", { className, innerHTML: svg });

/**
 * Text that is the same is left alone, so that a screen reader does not repeat it.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} text
 * @param {string} name
 */
export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  make("a", { href, download: `${name}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Shows something that must be dealt with before anything else.
 * @param {ParentNode} parent
 * @param {Node[]} content
 * @param {HTMLButtonElement[]} answers Those of the class "stays" leave it open.
 */
export function modal(parent, content, answers) {
  const dialog = make("dialog", { className: "play asking" }, ...content, box("buttons", ...answers));
  for (const answer of answers) {
    if (!answer.classList.contains("stays")) answer.addEventListener("click", () => dialog.close());
  }
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // a page may take Escape for itself
  dialog.addEventListener("close", () => dialog.remove());
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * What this browser remembers, if it may.
 * @param {string} key
 * @param {string} [value] To remember instead.
 */
export function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(`cardrules.${key}`, value);
    return localStorage.getItem(`cardrules.${key}`);
  } catch {
    return value ?? null;
  }
}

/** Whether what is remembered will outlast this page. */
export function canRemember() {
  try {
    localStorage.setItem("cardrules.test", "");
    localStorage.removeItem("cardrules.test");
    return true;
  } catch {
    return false;
  }
}
