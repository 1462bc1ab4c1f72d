// Drawing only. What is drawn was worked out in Python, and is in `data`.
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const n = data.n; // the length of a row
const markOf = (value) => data.marks[value] ?? String(value);
const placeOf = (cell) => (data.queens ? [cell % n, Math.floor(cell / n)] : data.places[cell]);
const byId = (id) => document.getElementById(id);

function svg(name, attributes, parent) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  parent?.append(element);
  return element;
}

function html(name, text, parent) {
  const element = document.createElement(name);
  element.textContent = text;
  parent.append(element);
  return element;
}

function fileName(file) {
  return (file >= 26 ? fileName(Math.floor(file / 26) - 1) : "") + String.fromCharCode(97 + (file % 26));
}

function notation(board) {
  if (data.queens) return board.map((rank, file) => fileName(file) + (rank + 1)).join(" ");
  return board.map((value, cell) => (cell && cell % n === 0 ? "/ " : "") + markOf(value)).join(" ");
}

// A square is 10 units wide. The margins are the room round the board, in squares.
function emptyBoard(margins = [0, 0, 0, 0]) {
  const edge = data.queens ? 6 : 2;
  const [left, top, right, bottom] = margins.map((squares) => 10 * squares + edge);
  const [width, height] = [left + 10 * data.size[0] + right, top + 10 * data.size[1] + bottom];
  const root = svg("svg", { viewBox: `${-left} ${-top} ${width} ${height}`, class: "board", role: "img" });
  if (data.queens) {
    root.append(...byId("ground").content.firstElementChild.cloneNode(true).children);
    return root;
  }
  for (const [x, y] of data.places) {
    svg("rect", { x: 10 * x, y: 10 * y, width: 10, height: 10, class: "cell" }, root);
  }
  return root;
}

const numberSize = Math.min(4.8, 13 / data.digits);

// The style sheet fits a board to its room, but never below the width at which its text is legible.
function fitted(root, textSize = Infinity) {
  const sizes = [...root.querySelectorAll("[font-size]")].map((text) => Number(text.getAttribute("font-size")));
  const [, , width, height] = root.getAttribute("viewBox").split(" ").map(Number);
  root.style.setProperty("--legible", `${Math.ceil((width * data.smallestText) / Math.min(textSize, ...sizes))}px`);
  root.style.setProperty("--width", width);
  root.style.setProperty("--aspect", width / height);
  return root;
}

function piece(value, parent) {
  const group = svg("g", { class: data.queens ? "piece queen" : "piece number" }, parent);
  svg("rect", { x: 0.6, y: 0.6, width: 8.8, height: 8.8, rx: 1.5, class: "ring" }, group);
  if (data.queens) svg("polygon", { points: data.crown.join(" ") }, group);
  else svg("text", { x: 5, y: 5, "font-size": numberSize }, group).textContent = markOf(value);
  return group;
}

function moveTo(element, x, y) {
  element.style.transform = `translate(${10 * x}px, ${10 * y}px)`;
}

// Any board as its drawn squares, row after row, so that a symmetry is a rearrangement of them.
function cellsOf(board) {
  if (!data.queens) return board;
  return Array.from({ length: n * n }, (_, cell) => board[cell % n] === n - 1 - Math.floor(cell / n));
}

// `source` has, for each cell of an image, the cell that its value comes from.
function drawn(cells, label, source = cells.map((_, cell) => cell)) {
  const root = emptyBoard();
  const given = new Set(data.queens ? [] : data.givens.map(({ cell }) => cell));
  root.setAttribute("aria-label", label);
  source.forEach((from, cell) => {
    if (cells[from] === false) return;
    const element = piece(cells[from], root);
    moveTo(element, ...placeOf(cell));
    element.classList.toggle("given", given.has(from));
  });
  return root;
}

function cluesAlone() {
  const root = emptyBoard();
  root.setAttribute("aria-label", "The board with its clues");
  for (const shape of data.closedLines) drawShape(shape, svg("g", { class: "shapes" }, root));
  for (const { value, place, inConflict } of data.givens) {
    const element = piece(value, root);
    moveTo(element, ...place);
    if (inConflict) element.classList.add("conflict");
    else if (!data.queens) element.classList.add("given");
  }
  return root;
}

function withSums(root, cells) {
  const total = (at) => Array.from({ length: n }, (_, i) => BigInt(cells[at(i)])).reduce((a, b) => a + b);
  const size = Math.min(3.8, 13.5 / String(total((i) => i)).length);
  const [right, below] = [10 * n + 1.2, 10 * n + 3.5];
  const write = (x, y, text) => {
    const anchor = x === right ? "start" : "middle";
    svg("text", { x, y, "font-size": size, "text-anchor": anchor, class: "sum" }, root).textContent = text;
  };
  for (let line = 0; line < n; line++) {
    write(right, 10 * line + 5, total((i) => line * n + i));
    write(10 * line + 5, below, total((i) => i * n + line));
  }
  write(right, below, "↘" + total((i) => i * n + i));
  write(right, -3, "↗" + total((i) => (n - 1 - i) * n + i));
  root.setAttribute("viewBox", `-2 -7 ${10 * n + 18} ${10 * n + 14}`);
  return root;
}
