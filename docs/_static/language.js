// The other language opens at the same place, and with the same query.

/** The section at the top of the window, which has the same id in both languages. */
function place() {
  const sections = [...document.querySelectorAll("article section section[id]")];
  const begun = sections.findLast((section) => section.getBoundingClientRect().top < innerHeight / 4);
  const target = document.querySelector(":target");
  const { top } = target?.getBoundingClientRect() ?? {};
  if (top >= -1 && top < innerHeight) return location.hash; // at a page's foot, it is not at the top
  return begun ? `#${begun.id}` : "";
}

for (const link of document.querySelectorAll(".language-switch a")) {
  const follow = () => Object.assign(link, { search: location.search, hash: place() });
  for (const event of ["pointerdown", "focus", "click"]) link.addEventListener(event, follow);
}
