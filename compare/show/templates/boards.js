// Nothing is drawn here. The boards and the pieces are SVG in the page, which is copied and moved.
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const n = data.n; // the length of a row
const markOf = (value) => data.marks[value] ?? String(value);
const byId = (id) => document.getElementById(id);
const template = (id) => byId(id).content.firstElementChild;
const copies = (elements) => Array.from(elements, (element) => element.cloneNode(true));

function group(parent) {
  return parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "g"));
}

function html(name, text, parent) {
  const element = document.createElement(name);
  element.textContent = text;
  return parent.appendChild(element);
}

// Makes a group into a piece, or changes the piece that it is.
function setPiece(piece, x, y, value, mood) {
  if (piece.dataset.mood !== mood) piece.replaceChildren(...copies(template(`piece-${mood}`).children));
  if (!data.queens) piece.querySelector("text").textContent = markOf(value);
  piece.classList.add("piece");
  piece.style.transform = `translate(${data.units * x}px, ${data.units * y}px)`;
  Object.assign(piece.dataset, { x, y, mood });
}
