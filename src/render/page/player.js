
const STEP = "[data-changes]";
const lineOf = (element) => element.parentElement.closest(".line");
const isFolded = (step) => step.closest(".fold:not([open])");

// Steps through a card's moves and variations.
class Player {
  constructor(card) {
    [this.card, this.board, this.first] = [card, new Board(card), Number(card.dataset.first)];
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

  show(wanted) {
    this.ply = Math.max(0, Math.min(this.path.length, wanted));
    this.current?.classList.remove("current");
    this.current = this.path[this.ply - 1];
    this.current?.classList.add("current");
    // A step back out of a variation is in the line around it.
    const line = this.current ? lineOf(this.current) : this.main;
    if (line != this.line) this.follow(line);

    const changes = this.path.slice(0, this.ply).map((step) => step.dataset.changes);
    this.board.show(changed(this.board.start, changes.join(" ")), pairs(changes.at(-1) ?? "").map(([cell]) => cell));
    this.find(".live .turn")?.replaceChildren(this.board.turn());
    const slider = this.find("[type=range]");
    if (slider) {
      Object.assign(slider, { max: this.path.length, value: this.ply });
      this.find("output").value = `${this.ply} of ${this.path.length}` + (this.current ? `: ${this.current.textContent}` : "");
    }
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

  // The text is also shown and selected, for a browser that keeps its clipboard to itself.
  async copy(what, value) {
    this.find(".copied").hidden = false;
    Object.assign(this.find(".copied input"), { value }).select();
    const isCopied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
    this.find(".copied span").textContent = isCopied ? `${what} copied:` : `Copy this ${what}:`;
  }
}
