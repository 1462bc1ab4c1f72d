// Plays the recorded steps. A step is [sentence, moves, shapes, mood]; nothing is searched here.
function play() {
  const last = data.order.length - 1;
  const stepAt = (position) => data.steps[data.order[position]];
  const stage = emptyBoard(data.margin);
  stage.setAttribute("aria-labelledby", "sentence");
  byId("stage").append(stage);
  const [layer, overlay] = [svg("g", {}, stage), svg("g", { class: "shapes" }, stage)];
  const elements = new Map();
  let standing = new Map();
  let at = -1;
  let timer = null;

  function go(position) {
    position = Math.max(0, Math.min(last, position));
    if (position < at) [standing, at] = [new Map(), -1];
    while (at < position) {
      for (const [name, ...place] of stepAt(++at)[1]) {
        if (place.length) standing.set(name, place);
        else standing.delete(name);
      }
    }
    draw();
    if (at === last) pause();
  }

  function draw() {
    const [sentence, moves, shapes, mood] = stepAt(at);
    const moving = new Set(moves.map(([name]) => name));
    for (const [name, element] of elements) {
      if (!standing.has(name)) { element.remove(); elements.delete(name); }
    }
    for (const [name, [x, y]] of standing) {
      if (!elements.has(name)) elements.set(name, piece(name, layer));
      const element = elements.get(name);
      Object.assign(element.dataset, { piece: name, x, y, mood: moving.has(name) ? mood : "" });
      moveTo(element, x, y);
    }
    overlay.replaceChildren();
    for (const [kind, points] of shapes) shape(kind, points.map(([x, y]) => [10 * x + 5, 10 * y + 5]));
    byId("sentence").textContent = sentence;
    byId("position").value = at;
    byId("where").textContent = `${at.toLocaleString("en")} of ${last.toLocaleString("en")}`;
    byId("back").ariaDisabled = at === 0;
    byId("step").ariaDisabled = at === last;
  }

  function shape(kind, points) {
    if (kind === "outline" || kind === "shade") return svg("polygon", { points: points.join(" "), class: kind }, overlay);
    const [[x1, y1], [x2, y2]] = points;
    const end = Math.hypot(x2 - x1, y2 - y1) - 3.6;
    const turn = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    const head = kind === "blocked" ? "m0 -1.8v3.6" : "m-1.6 -1.2l1.6 1.2l-1.6 1.2";
    const transform = `translate(${x1} ${y1}) rotate(${turn})`;
    if (kind === "attack") svg("circle", { cx: x1, cy: y1, r: 4.7, class: kind }, overlay);
    if (kind === "wrap") svg("rect", { x: x1 - 3, y: y1 - 3, width: 6, height: 6, class: kind }, overlay);
    svg("path", { d: `M${kind === "attack" ? 4.7 : 3.6} 0H${end}${head}`, transform, class: kind }, overlay);
  }

  const pace = () => 2 ** byId("speed").value;

  function pause() {
    clearInterval(timer);
    timer = null;
    byId("play").textContent = "Play";
    byId("sentence").ariaLive = "polite";
  }

  function start() {
    pause();
    if (at === last) go(0);
    const stride = Math.max(1, pace() / 32); // past 32 a second, steps are taken in strides
    timer = setInterval(() => go(at + stride), (1000 * stride) / pace());
    byId("play").textContent = "Pause";
    byId("sentence").ariaLive = "off";
  }

  function setSpeed() {
    byId("pace").textContent = `${pace()} ${pace() === 1 ? "step" : "steps"} a second`;
    stage.style.setProperty("--slide", `${(data.queens ? 0.25 : 0.9) / pace()}s`);
    if (timer) start();
  }

  const jump = (position) => { pause(); go(position); };
  byId("play").addEventListener("click", () => (timer ? pause() : start()));
  byId("step").addEventListener("click", () => jump(at + 1));
  byId("back").addEventListener("click", () => jump(at - 1));
  byId("skip")?.addEventListener("click", () => {
    let position = Math.min(at + 1, last);
    while (position < last && stepAt(position)[3] !== "solved") position++;
    jump(position);
  });
  byId("position").addEventListener("input", (event) => jump(Number(event.target.value)));
  byId("speed").addEventListener("input", setSpeed);
  byId("player").addEventListener("keydown", (event) => {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (by && event.target.tagName === "BUTTON") jump(at + by);
  });
  setSpeed();
  go(0);
}

if (byId("player")) play();
