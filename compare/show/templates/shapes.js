// Draws what a story reasons about. A shape is [kind, points, text], with its points in squares.
const AREAS = ["outline", "shade", "block", "cell", "exhausted", "vacated", "outside"];

function drawShape([kind, squares, text], parent) {
  const points = squares.map(([x, y]) => [10 * x + 5, 10 * y + 5]);
  if (AREAS.includes(kind)) svg("polygon", { points: points.join(" "), class: kind }, parent);
  else if (kind === "line") svg("polyline", { points: points.join(" "), class: kind }, parent);
  else if (text) drawText(kind, points[0], text, parent);
  else drawArrow(kind, points, parent);
}

function drawText(kind, [x, y], text, parent) {
  if (kind === "letter") svg("circle", { cx: x, cy: y, r: 2.5, class: "disc" }, parent);
  const size = kind === "letter" ? 3.9 : numberSize;
  svg("text", { x, y, "font-size": size, class: kind }, parent).textContent = text;
}

function drawArrow(kind, [[x1, y1], [x2, y2]], parent) {
  const end = Math.hypot(x2 - x1, y2 - y1) - 3.6;
  const turn = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const head = kind === "barred" ? "m0 -1.8v3.6" : "m-1.6 -1.2l1.6 1.2l-1.6 1.2";
  const transform = `translate(${x1} ${y1}) rotate(${turn})`;
  if (kind === "attack") svg("circle", { cx: x1, cy: y1, r: 4.7, class: kind }, parent);
  if (kind === "wrap") svg("rect", { x: x1 - 3, y: y1 - 3, width: 6, height: 6, class: kind }, parent);
  svg("path", { d: `M${kind === "attack" ? 4.7 : 3.6} 0H${end}${head}`, transform, class: kind }, parent);
}
