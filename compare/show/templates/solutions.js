// The list of solutions, the chosen one, and its images.
const MOST_IMAGES = 48;

function notation(board) {
  if (data.queens) return board.map((rank, file) => data.files[file] + (rank + 1)).join(" ");
  return board.map((value, cell) => (cell && cell % n === 0 ? "/ " : "") + markOf(value)).join(" ");
}

// Any board as its drawn squares, row after row, so that a symmetry is a rearrangement of them.
function cellsOf(board) {
  if (!data.queens) return board;
  return Array.from({ length: n * n }, (_, cell) => board[cell % n] === n - 1 - Math.floor(cell / n));
}

// `source` has, for each cell of an image, the cell that its value comes from.
function setPieces(layer, cells, ringed = [], source = [...cells.keys()]) {
  layer.replaceChildren();
  source.forEach((from, cell) => {
    if (cells[from] === false) return;
    const place = data.queens ? [cell % n, Math.floor(cell / n)] : data.places[cell];
    setPiece(group(layer), ...place, cells[from], ringed.includes(from) ? "given" : "plain");
  });
}

function browse() {
  const board = byId("board").firstElementChild;
  const [layer, sums] = [group(board), board.querySelectorAll(".sum text")];
  const list = byId("solutions");
  const listed = new Set(data.boards.map(cellsOf).map(String));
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
    board.setAttribute("aria-label", name);
    setPieces(layer, cells);
    data.lines.forEach(([sign, line], at) => {
      sums[at].textContent = sign + line.reduce((sum, cell) => sum + BigInt(cells[cell]), 0n);
    });
    byId("caption").textContent = `Solution ${index + 1}`;
    if (data.queens) byId("caption").append(`: ${name}`);
    if (sums.length) byId("caption").append(", with its line sums");
    if (byId("symmetry").hidden) return;
    if (data.symmetries) showImages(cells);
    else showClass(data.classes[index]);
  }

  function addImage(name, cells, source) {
    const figure = html("figure", "", byId("images"));
    const image = figure.appendChild(template("image").cloneNode(true));
    image.setAttribute("aria-label", name);
    setPieces(group(image), cells, data.givens, source);
    return figure;
  }

  // For a group that a user's functions generate, whose members have no names.
  function showClass(kind) {
    const members = everyIndex.filter((index) => data.classes[index] === kind);
    byId("images").replaceChildren();
    for (const index of members.slice(0, MOST_IMAGES)) {
      const figure = addImage(notation(data.boards[index]), data.boards[index]);
      html("figcaption", `Solution ${index + 1}`, figure);
    }
    if (members.length > MOST_IMAGES) html("p", `and ${members.length - MOST_IMAGES} more`, byId("images"));
  }

  function showImages(cells) {
    const seen = new Map();
    byId("images").replaceChildren();
    for (const [name, source] of data.symmetries) {
      const key = String(source.map((cell) => cells[cell]));
      const figure = addImage(name, cells, source);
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
