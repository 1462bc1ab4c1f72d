// The list of solutions, the chosen one, and its images.
const MOST_IMAGES = 48;

function browse() {
  const list = byId("solutions");
  const listed = new Set(data.boards.map((board) => String(cellsOf(board))));
  const everyIndex = data.boards.map((_, index) => index);
  const firsts = [];
  data.classes.forEach((kind, index) => { firsts[kind] ??= index; });
  let shown = everyIndex;
  let chosen = 0;

  function fill() {
    const narrow = byId("fundamental").checked;
    shown = narrow ? firsts : everyIndex;
    list.replaceChildren();
    for (const index of shown) {
      const item = html("li", "", list);
      Object.assign(item, { id: `solution-${index}`, role: "option", ariaSelected: "false" });
      item.dataset.index = index;
      html("span", index + 1, item);
      html("code", notation(data.boards[index]), item);
    }
    const count = shown.length.toLocaleString("en");
    const noun = (narrow ? "fundamental solution" : "solution") + (shown.length === 1 ? "" : "s");
    byId("tally").textContent = `${data.complete ? "" : "At least "}${count} ${noun}`;
    byId("symmetry").hidden = !narrow;
    choose(narrow ? firsts[data.classes[chosen]] : chosen);
  }

  function choose(index) {
    byId(`solution-${chosen}`)?.setAttribute("aria-selected", "false");
    chosen = index;
    const item = byId(`solution-${index}`);
    item.setAttribute("aria-selected", "true");
    list.setAttribute("aria-activedescendant", item.id);
    const [top, bottom] = [item.offsetTop, item.offsetTop + item.offsetHeight - list.clientHeight];
    list.scrollTop = Math.min(top, Math.max(bottom, list.scrollTop));

    const [cells, name] = [cellsOf(data.boards[index]), notation(data.boards[index])];
    const board = drawn(cells, name);
    byId("board").replaceChildren(fitted(data.sums ? withSums(board, cells) : board));
    byId("caption").textContent = `Solution ${index + 1}`;
    if (data.queens) byId("caption").append(`: ${name}`);
    if (data.sums) byId("caption").append(", with its line sums");
    if (byId("symmetry").hidden) return;
    if (data.symmetries) showImages(cells);
    else showClass(data.classes[index]);
  }

  // The image of a chessboard is too small for the names of its files and ranks.
  function addImage(board) {
    if (data.queens) for (const label of board.querySelectorAll("[font-size]")) label.remove();
    const figure = html("figure", "", byId("images"));
    figure.append(fitted(board));
    return figure;
  }

  // For a group that a user's functions generate, whose members have no names.
  function showClass(kind) {
    const members = everyIndex.filter((index) => data.classes[index] === kind);
    byId("images").replaceChildren();
    for (const index of members.slice(0, MOST_IMAGES)) {
      const figure = addImage(drawn(data.boards[index], notation(data.boards[index])));
      html("figcaption", `Solution ${index + 1}`, figure);
    }
    if (members.length > MOST_IMAGES) html("p", `and ${members.length - MOST_IMAGES} more`, byId("images"));
  }

  function showImages(cells) {
    const seen = new Map();
    byId("images").replaceChildren();
    for (const [name, source] of data.symmetries) {
      const key = String(source.map((cell) => cells[cell]));
      const figure = addImage(drawn(cells, name, source));
      const caption = html("figcaption", name, figure);
      if (seen.has(key)) html("small", `the same as “${seen.get(key)}”`, caption);
      else if (!data.symmetric && !listed.has(key)) {
        html("small", data.complete ? "not a solution" : "not in the list", caption);
      }
      if (!seen.has(key)) seen.set(key, name);
    }
  }

  list.addEventListener("click", (event) => {
    const item = event.target.closest("li");
    if (item) choose(Number(item.dataset.index));
  });
  document.addEventListener("keydown", (event) => {
    const inList = event.target === list;
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("#player")) return;
    const { top, bottom } = list.getBoundingClientRect();
    if (!inList && (bottom < 0 || top > innerHeight)) return;
    // Outside the list, the other keys scroll the page.
    const jumps = inList ? { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity } : {};
    const by = { ArrowRight: 1, ArrowLeft: -1, ...jumps }[event.key];
    if (!by) return;
    event.preventDefault();
    choose(shown[Math.max(0, Math.min(shown.length - 1, shown.indexOf(chosen) + by))]);
  });
  byId("fundamental").addEventListener("change", fill);
  fill();
}

if (byId("solutions")) browse();
else byId("board").append(fitted(cluesAlone()));
