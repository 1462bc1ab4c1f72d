// Plays the recorded steps. A step is [sentence, moves, graphics, mood]; nothing is searched here.
function play() {
  const last = data.order.length - 1;
  const stepAt = (position) => data.steps[data.order[position]];
  const stage = byId("stage").firstElementChild;
  stage.setAttribute("aria-labelledby", "sentence");
  const passing = [...template("passing").children];
  const [overlay, layer] = [group(stage), group(stage)];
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
    const [sentence, moves, graphics, mood] = stepAt(at);
    const moving = new Set(moves.map(([name]) => name));
    for (const [name, element] of elements) {
      if (!standing.has(name)) { element.remove(); elements.delete(name); }
    }
    for (const [name, [x, y, value]] of standing) {
      if (!elements.has(name)) elements.set(name, group(layer));
      elements.get(name).dataset.piece = name;
      setPiece(elements.get(name), x, y, value, moving.has(name) ? mood : "plain");
    }
    overlay.replaceChildren(...copies(graphics.map((number) => passing[number])));
    if (mood !== "solved") follow(moves.findLast((move) => move.length > 1));
    byId("sentence").textContent = sentence;
    byId("position").value = at;
    byId("where").textContent = `${at.toLocaleString("en")} of ${last.toLocaleString("en")}`;
    byId("back").ariaDisabled = at === 0;
    byId("step").ariaDisabled = at === last;
  }

  // A board that is larger than its frame scrolls to the piece that moves. The page stays put.
  function follow(move) {
    if (!move) return;
    const frame = byId("stage");
    const room = frame.getBoundingClientRect();
    const spot = new DOMPoint(data.units * move[1], data.units * move[2]).matrixTransform(stage.getScreenCTM());
    const beyond = (at, from, to) => at - Math.max(from + 40, Math.min(to - 40, at));
    frame.scrollBy(beyond(spot.x, room.left, room.right), beyond(spot.y, room.top, room.bottom));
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
    if (!by || event.target.tagName === "INPUT" || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    jump(at + by);
  });
  setSpeed();
  go(0);
}

if (byId("player")) play();
