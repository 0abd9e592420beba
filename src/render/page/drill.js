
// In milliseconds: a piece's stay on a square that it jumps on from, and the wait for a reply.
const HOP = 160, PAUSE = 450;

// Lets a pupil play a problem. It knows no rule: each turn lists its moves, with their routes and answers.
class Drill {
  constructor(card) {
    [this.card, this.board] = [card, new Board(card)];
    [this.first, this.sayings] = JSON.parse(this.find("script").textContent);
    this.squares = Object.assign(document.createElement("div"), { className: "squares", role: "group" });
    this.board.svg.after(this.squares);
    this.restart();
  }

  find(selector) {
    return this.card.querySelector(`.drill ${selector}`);
  }

  restart() {
    [this.turn, this.cells, this.marked] = [this.first, this.board.start, []];
    this.find(".played").replaceChildren();
    this.retry();
  }

  retry() {
    this.say("", "");
    this.resume();
  }

  // Shows the pupil's turn, or the last position once there is none.
  resume() {
    this.stop();
    if (this.turn) return this.enter([]);
    this.board.show(this.cells, this.marked);
    this.offer("Play again");
  }

  // Ends what is being played out, and takes away all that can be pressed.
  stop() {
    clearTimeout(this.timer);
    // A button that goes would take the focus out of the card.
    if (this.card.querySelector(".squares :focus, .again:focus")) this.card.focus({ preventScroll: true });
    this.squares.replaceChildren();
    this.find(".again").hidden = true;
    this.find(".prompt").textContent = "";
    this.card.ariaBusy = null;
  }

  say(verdict, text) {
    const reply = this.find(".reply");
    reply.dataset.verdict = verdict;
    reply.replaceChildren(...unbroken(text));
  }

  offer(text) {
    this.handFocusTo(Object.assign(this.find(".again"), { textContent: text, hidden: false }));
  }

  handFocusTo(button) {
    if (document.activeElement == this.card) button.focus({ preventScroll: true });
  }

  // The moves that begin with these cells, each with a route that does.
  fitting(path) {
    const routes = this.turn.moves.flatMap((move) => stepOf(move.step).routes.map((route) => ({ move, route })));
    return routes.filter(({ route }) => path.every((cell, index) => cell == route[index]));
  }

  // Takes the cells that the pupil has chosen so far: a piece, and then its landings.
  enter(path) {
    const fitting = this.fitting(path), [{ move, route }] = fitting;
    this.stop();
    if (path.length > 1 && fitting.every((it) => it.move == move)) return this.play(move, route, path.length);
    this.board.show(path.length ? hopped(this.cells, path) : this.cells, path.length ? path : this.marked);

    const onward = (start) => [...new Set(this.fitting(start).map((it) => it.route[start.length]))].sort((a, b) => a - b);
    const landings = path.length ? onward(path) : [];
    const pieces = path.length > 1 ? [] : onward([]).filter((cell) => !landings.includes(cell));
    const { mustCapture } = this.turn, name = (cell) => this.board.names.get(cell);
    for (const cell of landings) this.mark(cell, "landing", `${mustCapture ? "Jump" : "Move"} to ${name(cell)}`, [...path, cell]);
    for (const cell of pieces) {
      const isChosen = cell == path[0];
      this.mark(cell, "movable", `${PIECE_NAMES[this.cells[cell]]} on ${name(cell)}`, isChosen ? [] : [cell]).ariaPressed = isChosen;
    }
    const steps = mustCapture ? ["A capture is compulsory. Choose a marked piece.", "Choose where it lands first."] : ["Choose a marked piece.", "Choose where it goes."];
    this.find(".prompt").textContent = this.squares.ariaLabel = steps[path.length] ?? "The capture goes on. Choose where it lands next.";
    this.handFocusTo(this.squares.firstChild);
  }

  mark(cell, className, ariaLabel, path) {
    const button = Object.assign(document.createElement("button"), { className, ariaLabel });
    button.addEventListener("click", (event) => {
      event.stopPropagation();
      // Some browsers give no focus to a button that is clicked.
      button.focus({ preventScroll: true });
      this.enter(path);
    });
    this.board.cover(cell, button);
    return this.squares.appendChild(button);
  }

  // The pupil has `entered` so many cells of the route.
  play({ step, says, reply, then }, route, entered) {
    const [own, other] = [step, reply].map((it) => it && stepOf(it)), { verdict, words } = this.sayings[says];
    const scenes = scenesOf(this.cells, route, own.changes).slice(entered - 2);
    if (other) scenes.push(...scenesOf(scenes.at(-1).cells, other.routes[0], other.changes));
    this.say(verdict, words.replace("{move}", own.name).replace("{reply}", other?.name));
    if (verdict != "right") this.hadHelp = true;
    if (then) {
      const { cells, marked } = scenes.at(-1);
      [this.turn, this.cells, this.marked] = [then.turn, cells, marked];
      this.find(".played").append(...unbroken(`${then.written} `));
      if (!this.turn) this.result ??= this.hadHelp ? "solved" : "first try";
      showScore();
    } else this.offer("Try again");
    this.playOut(scenes, () => then && this.resume());
  }

  playOut([{ cells, marked, stay }, ...rest], done) {
    this.board.show(cells, marked);
    this.card.ariaBusy = rest.length ? "true" : null;
    if (rest.length) this.timer = setTimeout(() => this.playOut(rest, done), stay);
    else done();
  }

  // The button under the board.
  again() {
    if (this.turn) this.retry();
    else this.restart();
  }

  // Puts the chosen piece back.
  cancel() {
    if (this.squares.firstChild) this.enter([]);
  }

  // In the middle of a capture, a finger has no other way back. Before it, the marks just stay.
  clickBesideMarks() {
    if (!this.squares.querySelector(".movable")) this.cancel();
  }

  // The solution borrows the board.
  lend() {
    this.hadHelp = true;
    this.stop();
  }

  moveFocus(by) {
    const buttons = [...this.squares.children];
    buttons.at((buttons.indexOf(document.activeElement) + by) % buttons.length).focus();
  }
}

const stepOf = ([name, routes, changes]) => ({ name, routes, changes });

// The cells with a piece moved from a route's start to its end.
const hopped = (cells, route) => cells.with(route[0], 0).with(route.at(-1), cells[route[0]]);

// A move, landing by landing. Its victims stay on the board until the last.
function scenesOf(cells, route, changes) {
  const hops = route.slice(2).map((_, index) => route.slice(0, index + 2));
  const last = { cells: changed(cells, changes), marked: route, stay: PAUSE };
  return [...hops.map((marked) => ({ cells: hopped(cells, marked), marked, stay: HOP })), last];
}

// Text in which no move breaks at its hyphen.
function unbroken(text) {
  const span = (textContent) => Object.assign(document.createElement("span"), { className: "unbroken", textContent });
  return text.split(/(\w+-\w+)/).map((part, index) => index % 2 ? span(part) : part);
}

const drills = new Map();

function drillOf(element) {
  const card = element?.closest(".card");
  if (!drills.has(card) && card?.querySelector(".drill")) drills.set(card, new Drill(card));
  return drills.get(card);
}

function showScore() {
  const results = [...drills.values()].flatMap((drill) => drill.result ?? []), count = all(".drill").length;
  const atOnce = results.filter((result) => result == "first try").length;
  if (count) document.querySelector(".score").textContent = `Solved: ${results.length} of ${count}. At the first try: ${atOnce}.`;
}
