"use strict";
const SIDE = 40, SVG = "http://www.w3.org/2000/svg", STEP = "[data-changes]";
const BLACK_MAN = 1, WHITE_MAN = 2, BLACK_KING = 3, WHITE_KING = 4;

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const pairs = (text) => text.split(" ").filter(Boolean).map((pair) => pair.split(":"));
const lineOf = (element) => element.parentElement.closest(".line");
const isFolded = (step) => step.closest(".fold:not([open])");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// A card is read only when it is first used, so that a page of thousands opens at once.
class Player {
  constructor(card) {
    this.card = card;
    this.board = this.find("svg");
    const frame = document.querySelector(this.find("use").getAttribute("href")).dataset;
    [this.columns, this.names] = [Number(frame.columns), pairs(frame.names)];
    const { start, first } = card.dataset;
    [this.start, this.first] = [[...start].map(Number), Number(first)];
    this.main = this.find(".moves");
    // A link counts the main line's steps first, and then those of the variations.
    this.steps = [...new Set([...this.pathOf(this.main), ...all(STEP, this.main)])];
    this.follow(this.main);
    this.show(this.first);
  }

  find(selector) {
    return this.card.querySelector(selector);
  }

  // The steps from the start through so many of a line's own, or all of them.
  pathOf(line, length) {
    const own = all(STEP, line).filter((step) => lineOf(step) == line).slice(0, length);
    return line == this.main ? own : [...this.pathOf(lineOf(line), line.dataset.after), ...own];
  }

  follow(line) {
    [this.line, this.path] = [line, this.pathOf(line).filter((step) => !isFolded(step))];
  }

  draw(layer, name, cells, attributes) {
    const shapes = cells.map((cell) => {
      const shape = document.createElementNS(SVG, name);
      const at = { x: cell % this.columns * SIDE, y: Math.floor(cell / this.columns) * SIDE };
      for (const entry of Object.entries({ ...at, ...attributes(cell) })) shape.setAttribute(...entry);
      return shape;
    });
    this.find(layer).replaceChildren(...shapes);
  }

  mark(cells) {
    this.draw(".marks", "rect", cells, () => ({ width: SIDE, height: SIDE }));
  }

  show(wanted) {
    this.ply = Math.max(0, Math.min(this.path.length, wanted));
    this.current?.classList.remove("current");
    this.current = this.path[this.ply - 1];
    this.current?.classList.add("current");
    // A step back out of a variation is in the line around it.
    const line = this.current ? lineOf(this.current) : this.main;
    if (line != this.line) this.follow(line);

    let changes = [];
    this.cells = [...this.start];
    for (const step of this.path.slice(0, this.ply)) {
      changes = pairs(step.dataset.changes);
      for (const [cell, piece] of changes) this.cells[cell] = Number(piece);
    }
    // A position's last cell is no square: it holds the side to move.
    const isSquare = (cell) => cell < this.cells.length - Math.sign(this.names.length);
    const pieces = [...this.cells.keys()].filter((cell) => this.cells[cell] && isSquare(cell));
    this.draw(".pieces", "use", pieces, (cell) => ({ href: `#piece${this.cells[cell]}` }));
    this.mark(changes.map(([cell]) => cell).filter(isSquare));

    Object.assign(this.find("[type=range]"), { max: this.path.length, value: this.ply });
    this.find("output").value = `${this.ply} of ${this.path.length}` + (this.current ? `: ${this.current.textContent}` : "");
    this.find(".copied").hidden = true;
  }

  // The list of moves scrolls, but never the page: the buttons must stay under the thumb.
  goTo(ply) {
    this.show(ply);
    this.main.scrollTop = this.current ? this.current.offsetTop - this.main.clientHeight / 3 : 0;
    setAddress(this.link());
  }

  // To one of its steps, or else to the start.
  jumpTo(step) {
    if (step) isFolded(step)?.setAttribute("open", "");
    this.follow(step ? lineOf(step) : this.main);
    this.goTo(this.path.indexOf(step) + 1);
  }

  // The first steps of the variations that leave from a position, which `before` leads to.
  branches(before) {
    const firsts = all(".line", this.main).map((line) => all(STEP, line).find((step) => lineOf(step) == line));
    return firsts.filter((step) => step && this.stepBefore(step) == before);
  }

  stepBefore(step) {
    const path = this.pathOf(lineOf(step));
    return path[path.indexOf(step) - 1];
  }

  // Takes the next alternative to the move just played, or else the first to the coming one.
  enterVariation() {
    const others = this.current ? this.branches(this.stepBefore(this.current)) : [];
    const step = others[others.indexOf(this.current) + 1] ?? this.branches(this.current)[0];
    if (step) this.jumpTo(step);
    return Boolean(step);
  }

  // Goes to the move that this variation replaces.
  leaveVariation() {
    if (this.line == this.main) return false;
    const { after } = this.line.dataset;
    this.jumpTo(this.pathOf(lineOf(this.line), Number(after) + 1).at(-1));
    return true;
  }

  link() {
    const step = this.find("details").open ? `-${this.steps.indexOf(this.current) + 1}` : "";
    return new URL(`#${this.card.id}${step}`, location.href).href;
  }

  fen() {
    const list = (man, king) => this.names.flatMap(([cell, name]) => ({ [man]: name, [king]: `K${name}` })[this.cells[cell]] ?? []);
    return `${this.cells.at(-1) == WHITE_MAN ? "W" : "B"}:W${list(WHITE_MAN, WHITE_KING)}:B${list(BLACK_MAN, BLACK_KING)}`;
  }

  // The text is also shown and selected, for a browser that keeps its clipboard to itself.
  async copy(what, value) {
    this.find(".copied").hidden = false;
    Object.assign(this.find(".copied input"), { value }).select();
    const isCopied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
    this.find(".copied span").textContent = isCopied ? `${what} copied:` : `Copy this ${what}:`;
  }
}

const players = new Map();

// A listed game comes in a `noscript`, which the browser passes over until the game is wanted.
const unpack = (within) => all("noscript", within).forEach((packed) => packed.outerHTML = packed.textContent);

function playerOf(element) {
  const card = element?.closest?.(".card");
  if (card && !players.has(card)) unpack(card);
  if (!players.has(card) && card?.querySelector(".controls")) players.set(card, new Player(card));
  return players.get(card);
}

// Of the boards with unfolded moves, the one that is most in view.
function playerInView() {
  const share = (card) => {
    const { top, bottom, height } = card.querySelector("svg").getBoundingClientRect();
    return (Math.min(bottom, innerHeight) - Math.max(top, 0)) / height;
  };
  const cards = all(".card > details[open]").map((it) => it.parentElement).filter((card) => share(card) > 0);
  return playerOf(cards.sort((a, b) => share(b) - share(a))[0]);
}

// Browsers refuse more than about ten changes a second, which a held key would make.
let [lastAddress, nextAddress] = [-Infinity, undefined];
function setAddress(address) {
  clearTimeout(nextAddress);
  const wait = lastAddress + 125 - performance.now();
  if (wait > 0) return nextAddress = setTimeout(setAddress, wait, address);
  lastAddress = performance.now();
  history.replaceState(null, "", address);
}

// `#3` is the third card, and `#3-12` its twelfth step.
function followLink() {
  clearTimeout(nextAddress);
  const [id, step] = location.hash.slice(1).split("-"), card = document.getElementById(id)?.closest(".card");
  const left = document.querySelector(".chosen");
  left?.classList.remove("chosen");
  card?.classList.add("chosen");
  document.body.classList.toggle("reading", Boolean(card));
  if (!card) return document.querySelector(`nav [href="#${left?.id}"]`)?.focus();
  const player = playerOf(card);
  card.focus({ preventScroll: true });
  card.scrollIntoView();
  if (!player || !step) return;
  player.find("details").open = true;
  player.jumpTo(player.steps[step - 1]);
}

// A game is listed, and printed, if its tags hold each word.
function filter(text) {
  const words = plain(text).split(/[\s,;]+/).filter((word) => /[\p{L}\p{N}]/u.test(word)), entries = all("nav a");
  for (const entry of entries) {
    const tags = plain(entry.textContent);
    entry.hidden = !words.every((word) => tags.includes(word));
    document.getElementById(entry.hash.slice(1)).classList.toggle("unlisted", entry.hidden);
  }
  const count = entries.filter((entry) => !entry.hidden).length;
  document.querySelector("nav p").textContent = !words.length ? "" : count ? `${count} of ${entries.length} games` : "No game has all of these words.";
}

addEventListener("click", (event) => {
  const { target } = event, player = playerOf(target);
  if (!player) return;
  if (!player.card.contains(document.activeElement)) player.card.focus({ preventScroll: true });
  if (target.matches("[data-by]")) player.goTo(player.ply + Number(target.dataset.by));
  if (target.matches(STEP)) player.jumpTo(target);
  if (target.matches(".fen")) player.copy("FEN", player.fen());
  if (target.matches(".link")) player.copy("Link", player.link());
});

addEventListener("input", ({ target }) => {
  if (target.type == "search") filter(target.value);
  if (target.type == "range") playerOf(target).goTo(Number(target.value));
});

// What is folded away again leaves no trace on its diagram, nor in the address.
addEventListener("toggle", ({ target }) => {
  const player = players.get(target.closest(".card"));
  player?.follow(player.line);
  if (target.open) player?.show(player.ply);
  else player?.goTo(target.matches(".fold") ? player.ply : 0);
}, true);

// The keys go to the card that has the focus, or with none, to the board in view.
addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
  if (altKey || ctrlKey || metaKey || target.matches("input:not([type=range], [readonly])")) return;
  const player = (by || key == "ArrowDown" || key == "ArrowUp") && (playerOf(target) ?? playerInView());
  if (!player || !player.find("details").open) return;
  if (by) player.goTo(player.ply + by);
  else if (!(key == "ArrowDown" ? player.enterVariation() : player.leaveVariation())) return;
  event.preventDefault();
  player.board.scrollIntoView({ block: "nearest" });
});

// On paper each board is as it first was. Afterwards the reader is back at their place.
let places = [];
addEventListener("beforeprint", () => {
  all(".reading.games .chosen, body:not(.reading.games) .card:not(.unlisted)").forEach(unpack);
  places = [...players.values()].map((player) => [player, player.line, player.ply, player.main.scrollTop]);
  for (const [player] of places) {
    player.follow(player.main);
    player.show(player.first);
  }
});
addEventListener("afterprint", () => {
  for (const [player, line, ply, scrolled] of places) {
    player.follow(line);
    player.show(ply);
    requestAnimationFrame(() => player.main.scrollTop = scrolled);
  }
});

addEventListener("hashchange", followLink);
playerOf(document.querySelector(".single .card"));
followLink();
