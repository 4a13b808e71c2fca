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
  const mover = (by, text) => {
    const onclick = (event) => {
      at.valueAsNumber += by;
      show(event);
    };
    return make("button", { onclick }, text);
  };
  const [back, next] = [mover(-1, words.back), mover(1, words.next)];
  const [count, story, picture] = [make("span"), make("ul"), root.querySelector("img")];
  at.ariaLabel = words.step;
  story.ariaLive = "polite";
  const buttons = make("span", { className: "buttons" }, back, next);
  const controls = [make("label", {}, `${words.eyes} `, eyes), count, buttons, at];
  root.prepend(make("div", { className: "controls" }, ...controls));
  root.append(story);
  // The address keeps the place, for a reload and for the other language.
  const asked = new URLSearchParams(location.search);
  eyes.selectedIndex = Math.min(Number(asked.get("seat")) || 0, seats.length - 1);
  at.value = asked.get("step") ?? 0;

  function show(event) {
    const frame = seats[eyes.selectedIndex].frames[at.value];
    Object.assign(picture, frame.picture);
    story.replaceChildren(...frame.story.map((sentence) => make("li", {}, sentence)));
    count.textContent = `${at.valueAsNumber + 1} / ${last + 1}`;
    if (!event) return;
    clearTimeout(root.noting); // Safari refuses more than a few changes of address a second
    root.noting = setTimeout(() => history.replaceState(null, "", `?seat=${eyes.selectedIndex}&step=${at.value}`), 150);
  }
  show();
}
