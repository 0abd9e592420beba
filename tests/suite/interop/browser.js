// What the browser tests look at a page with. Nothing here sends an event or calls the page's script.
const $ = (it) => document.querySelector(it), $$ = (it) => [...document.querySelectorAll(it)];
const drawn = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
const until = (holds) => holds() || drawn().then(() => until(holds));
const inCard = (number, selector) => document.getElementById(number).querySelector(selector);
const move = (name) => $$("main [data-changes]").find((it) => it.textContent == name);
const pieces = (figure = ".live") => [...$(`${figure} .pieces`).children];
const board = (figure) => pieces(figure).map((it) => ["x", "y", "href"].map((name) => it.getAttribute(name))).sort().join();
const shown = (selector) => $$(selector).filter((it) => it.checkVisibility());
const isInView = (element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const hit = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
  return hit(top + 2) && hit(bottom - 2) && left >= 0 && right <= innerWidth;
};

// The button on a square, by the name that a screen reader gives it.
const mark = (card, name) => inCard(card, `.squares [aria-label$=" ${name}"]`);

// How many presses of Tab lead from the focus to a button.
function tabsTo(button) {
  const stops = shown("button, summary");
  return stops.indexOf(button) - stops.indexOf(document.activeElement);
}

// The names of the squares on which a card's diagram has pieces.
function occupied(card) {
  const { columns, names } = $(inCard(card, "use").getAttribute("href")).dataset;
  const cells = [...inCard(card, ".pieces").children].map((it) => (it.getAttribute("y") * columns + Number(it.getAttribute("x"))) / 40);
  return names.split(" ").filter((it) => cells.includes(parseInt(it))).map((it) => it.split(":")[1]);
}

// The centre of a square on a card's diagram.
function square(card, name) {
  const svg = inCard(card, "svg"), { columns, names } = $(svg.querySelector("use").getAttribute("href")).dataset;
  const cell = parseInt(names.split(" ").find((it) => it.endsWith(`:${name}`)));
  svg.scrollIntoView({ block: "nearest" });
  return drawn().then(() => new DOMPoint(cell % columns * 40 + 20, Math.floor(cell / columns) * 40 + 20).matrixTransform(svg.getScreenCTM()));
}

async function placeOf(target) {
  if (target instanceof Promise) return target.then(({ x, y }) => [x, y].map(Math.round));
  target.scrollIntoView({ block: "nearest" });
  await drawn();
  const { left, top, width, height } = target.getClientRects()[0];
  return [left + width / 2, top + height / 2].map(Math.round);
}
