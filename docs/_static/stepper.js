// Controls for a game that the site's build has drawn, frame by frame and seat by seat.
for (const root of document.querySelectorAll(".stepper")) {
  const { seats, words } = JSON.parse(root.dataset.game);
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const last = seats[0].frames.length - 1;
  const eyes = make("select", { onchange: show }, ...seats.map((seat) => new Option(seat.name)));
  const at = make("input", { type: "range", max: last, value: 0, oninput: show });
  const mover = (by, text) =>
    make("button", { onclick: () => show((at.valueAsNumber += by)) }, text);
  const [back, next] = [mover(-1, words.back), mover(1, words.next)];
  const [count, story, picture] = [make("span"), make("ul"), root.querySelector("img")];
  at.ariaLabel = words.step;
  story.ariaLive = "polite";
  const controls = [make("label", {}, `${words.eyes} `, eyes), back, next, at, count];
  root.prepend(make("div", { className: "controls" }, ...controls));
  root.append(story);

  function show() {
    const frame = seats[eyes.selectedIndex].frames[at.value];
    Object.assign(picture, frame.picture);
    story.replaceChildren(...frame.story.map((sentence) => make("li", {}, sentence)));
    count.textContent = `${at.valueAsNumber + 1} / ${last + 1}`;
  }
  show();
}
