"use strict";
const SIDE = 40, SVG = "http://www.w3.org/2000/svg";
const BLACK_MAN = 1, WHITE_MAN = 2, BLACK_KING = 3, WHITE_KING = 4;
const PIECE_NAMES = ["", "Black man", "White man", "Black king", "White king"];

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const pairs = (text) => text.split(" ").filter(Boolean).map((pair) => pair.split(":"));

// The cells after a move's changes.
function changed(cells, changes) {
  const next = [...cells];
  for (const [cell, piece] of pairs(changes)) next[cell] = Number(piece);
  return next;
}

// A card's diagram. A position's last cell is no square: it holds a man of the side to move.
class Board {
  constructor(card) {
    this.svg = card.querySelector("svg");
    const frame = document.querySelector(this.svg.querySelector("use").getAttribute("href")).dataset;
    this.columns = Number(frame.columns);
    this.names = new Map(pairs(frame.names).map(([cell, name]) => [Number(cell), name]));
    this.start = [...card.dataset.start].map(Number);
  }

  corner(cell) {
    return { x: cell % this.columns * SIDE, y: Math.floor(cell / this.columns) * SIDE };
  }

  draw(layer, name, cells, attributes) {
    const isSquare = (cell) => cell < this.start.length - Math.sign(this.names.size);
    const shapes = cells.filter(isSquare).map((cell) => {
      const shape = document.createElementNS(SVG, name);
      for (const entry of Object.entries({ ...this.corner(cell), ...attributes(cell) })) shape.setAttribute(...entry);
      return shape;
    });
    this.svg.querySelector(layer).replaceChildren(...shapes);
  }

  show(cells, marked) {
    this.cells = cells;
    this.draw(".pieces", "use", [...cells.keys()].filter((cell) => cells[cell]), (cell) => ({ href: `#piece${cells[cell]}` }));
    this.draw(".marks", "rect", marked, () => ({ width: SIDE, height: SIDE }));
    if (this.names.size) this.svg.setAttribute("aria-label", this.inWords());
  }

  // Lays an element over a square.
  cover(cell, element) {
    const view = this.svg.viewBox.baseVal, { x, y } = this.corner(cell), share = (part, whole) => `${100 * part / whole}%`;
    Object.assign(element.style, {
      left: share(x - view.x, view.width), width: share(SIDE, view.width),
      top: share(y - view.y, view.height), height: share(SIDE, view.height),
    });
  }

  turn() {
    return this.cells.at(-1) == WHITE_MAN ? "White" : "Black";
  }

  inWords() {
    const squares = (piece) => [...this.names].filter(([cell]) => this.cells[cell] == piece).map(([, name]) => name);
    const kinds = [WHITE_MAN, WHITE_KING, BLACK_MAN, BLACK_KING].filter((piece) => squares(piece).length);
    return kinds.map((piece) => `${PIECE_NAMES[piece]} on ${squares(piece).join(", ")}. `).join("") + `${this.turn()} to move.`;
  }

  fen() {
    const list = (man, king) => [...this.names].flatMap(([cell, name]) => ({ [man]: name, [king]: `K${name}` })[this.cells[cell]] ?? []);
    return `${this.turn()[0]}:W${list(WHITE_MAN, WHITE_KING)}:B${list(BLACK_MAN, BLACK_KING)}`;
  }
}
