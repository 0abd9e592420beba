
// A card is read only when it is first needed, so that a page of thousands opens at once.
const players = new Map();

// A listed game comes in a `noscript`, which the browser passes over until the game is wanted.
const unpack = (within) => all("noscript", within).forEach((packed) => packed.outerHTML = packed.textContent);

const isUnfolded = (card) => card.querySelector(":scope > details[open]");

function playerOf(element) {
  const card = element?.closest?.(".card");
  if (card && !players.has(card)) unpack(card);
  if (!players.has(card) && card?.dataset.start) players.set(card, new Player(card));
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
  // A problem's solution stays folded away, unless the link names a step of it.
  const player = (step || !card.querySelector(".exercise")) && playerOf(card);
  card.focus({ preventScroll: true });
  card.scrollIntoView();
  if (!player) return;
  // A game that is opened again is where it was left.
  if (!step) return setAddress(player.link());
  drillOf(card)?.lend();
  player.find("details").open = true;
  player.jumpTo(player.steps[step - 1]);
}

// As it is typed on any keyboard. Some letters have no accent that could be taken off.
const SPELLINGS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };
const plain = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[^ -~]/g, (it) => SPELLINGS[it] ?? it);

// What a game's tags have to hold: each word, and a tag such as `round 2` with just that number.
function patterns(text, entries) {
  const words = plain(text).match(/[\p{L}\p{N}]+(?:[^\s,;]*[\p{L}\p{N}])?/gu) ?? [];
  const isTag = (word) => word == "round" || entries.some((entry) => plain(entry.querySelector(".tags").textContent).includes(`${word}:`));
  // In a file that is not UTF-8, a letter with an accent has become a replacement character.
  const sign = (it) => `(?:\\u{${it.codePointAt(0).toString(16)}}|(?<!\ufffd)\ufffd(?!\ufffd))`;
  const literal = (word) => [...word].map(sign).join("");
  return words.map((word, index) => {
    const isValue = index > 0 && /\d$/.test(word) && isTag(words[index - 1]);
    return new RegExp(isValue ? `${literal(words[index - 1])}:? 0*${literal(word)}(?!\\d)` : literal(word), "u");
  });
}

// Only the games that are listed are printed.
function filter(text) {
  const entries = all("nav a"), wanted = patterns(text, entries);
  for (const entry of entries) {
    const tags = plain(entry.textContent);
    entry.hidden = !wanted.every((pattern) => pattern.test(tags));
    document.getElementById(entry.hash.slice(1)).classList.toggle("unlisted", entry.hidden);
  }
  const count = entries.filter((entry) => !entry.hidden).length;
  document.querySelector("nav p").textContent = !wanted.length ? "" : count ? `${count} of ${entries.length} games` : "No game has all of these words.";
}

addEventListener("click", ({ target }) => {
  const card = target.closest(".card");
  if (!card) return;
  if (!card.contains(document.activeElement)) card.focus({ preventScroll: true });
  if (target.matches(".again")) drillOf(card).again();
  if (!isUnfolded(card)) return target.closest(".board") && drillOf(card)?.clickBesideMarks();
  const player = playerOf(card);
  if (target.matches("[data-by]")) player.goTo(player.ply + Number(target.dataset.by));
  if (target.matches(STEP)) player.jumpTo(target);
  if (target.matches(".fen")) player.copy("FEN", player.board.fen());
  if (target.matches(".link")) player.copy("Link", player.link());
});

addEventListener("input", ({ target }) => {
  if (target.type == "search") filter(target.value);
  if (target.type == "range") playerOf(target).goTo(Number(target.value));
});

// What is folded away again leaves no trace on its diagram, nor in the address.
addEventListener("toggle", ({ target }) => {
  if (!target.matches(".exercise, main .fold")) return;
  const drill = target.matches(".exercise") ? drillOf(target) : null, player = playerOf(target);
  player.follow(player.line);
  if (target.open) {
    drill?.lend();
    player.show(player.ply);
    if (target.matches(".exercise")) player.card.scrollIntoView({ block: "nearest" });
  } else {
    player.goTo(target.matches(".fold") ? player.ply : 0);
    drill?.resume();
  }
}, true);

// A problem gets its marks before it comes into view, or Tab can come to it.
const nearView = new IntersectionObserver((seen) => seen.forEach((it) => it.isIntersecting && drillOf(it.target)), { rootMargin: "50%" });
addEventListener("focusin", ({ target }) => {
  const card = target.closest?.(".card");
  [card?.previousElementSibling, card?.nextElementSibling].forEach(drillOf);
});

function onDrillKey(event) {
  const { key, target } = event, by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
  if (key == "Escape") drillOf(target)?.cancel();
  if (!by || !target.closest(".squares")) return;
  event.preventDefault();
  drillOf(target).moveFocus(by);
}

// The keys go to the card that has the focus, or with none, to the board in view.
addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
  if (altKey || ctrlKey || metaKey || target.matches("input:not([type=range], [readonly])")) return;
  const card = target.closest(".card");
  if (card && !isUnfolded(card)) return onDrillKey(event);
  const player = (by || key == "ArrowDown" || key == "ArrowUp") && (playerOf(card) ?? playerInView());
  if (!player) return;
  if (by) player.goTo(player.ply + by);
  else if (!(key == "ArrowDown" ? player.enterVariation() : player.leaveVariation())) return;
  event.preventDefault();
  player.board.svg.scrollIntoView({ block: "nearest" });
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
  for (const drill of drills.values()) {
    drill.stop();
    drill.board.show(drill.board.start, []);
  }
});
addEventListener("afterprint", () => {
  for (const [player, line, ply, scrolled] of places) {
    player.follow(line);
    player.show(ply);
    requestAnimationFrame(() => player.main.scrollTop = scrolled);
  }
  for (const drill of drills.values()) if (!isUnfolded(drill.card)) drill.resume();
});

addEventListener("hashchange", followLink);
playerOf(document.querySelector(".single noscript"));
all(".card:has(.drill)").forEach((card) => nearView.observe(card));
drillOf(document.querySelector(".drill"));
showScore();
followLink();
