// The other language opens at the same place, and with the same query.

// Both languages have the same paragraphs and rows in the same order, so a number can name one.
const blocks = () => [...document.querySelectorAll("article :is(p, pre, figure, h2, h3, dt)")];
const BY_NUMBER = /^#block-(\d+)$/;

/** What is at the top of the window: a section, or else a block, in a page with no subsections. */
function place() {
  const { top } = document.querySelector(":target")?.getBoundingClientRect() ?? {};
  if (top >= -1 && top < innerHeight) return location.hash; // at a page's foot, it is not at the top
  const sections = [...document.querySelectorAll("article section section[id]")];
  const begun = sections.findLast((section) => section.getBoundingClientRect().top < innerHeight / 4);
  if (begun) return `#${begun.id}`;
  const number = blocks().findIndex((block) => block.getClientRects().length && block.getBoundingClientRect().top >= 0);
  return scrollY > 0 && number >= 0 ? `#block-${number}` : "";
}

for (const link of document.querySelectorAll(".language-switch a")) {
  const follow = () => Object.assign(link, { search: location.search, hash: place() });
  for (const event of ["pointerdown", "focus", "click"]) link.addEventListener(event, follow);
}

const [, number] = location.hash.match(BY_NUMBER) ?? [];
if (number) {
  addEventListener("load", () => {
    const block = blocks()[Number(number)];
    if (block) scrollBy({ top: block.getBoundingClientRect().top - innerHeight / 8, behavior: "instant" });
  });
}
