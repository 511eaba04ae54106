// The lines. It does no algebra: a line slides between listed stops, whose ends are given.

const HUES = ["blue", "orange"];
const UNIT = 28;
const ARROWS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowRight: [1, 0], ArrowLeft: [-1, 0] };

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const signed = (value) => String(value).replace("-", "−");

function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.append(...children);
  return set(made, attributes);
}

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** Squared paper. Places on it are counted in squares from its lower left corner. */
function paper({ corner: [left, bottom], squares }) {
  const size = squares * UNIT;
  const pixels = (across, up) => [across * UNIT, size - up * UNIT];
  const segment = (className, from, to) => shape("path", { class: className, d: `M${pixels(...from)}L${pixels(...to)}` });
  const [x0, y0] = pixels(-left, -bottom);
  const grid = shape("g", { "aria-hidden": true });
  const label = (x, y, anchor, text, className = "") => shape("text", { x, y, "text-anchor": anchor, class: className }, text);
  for (let n = 0; n <= squares; n++) {
    grid.prepend(segment("rule", [n, 0], [n, squares]), segment("rule", [0, n], [squares, n]));
    if (n === 0 || n === squares) continue;
    if (left + n) grid.append(label(n * UNIT, y0 + 15, "middle", signed(left + n)));
    if (bottom + n) grid.append(label(x0 - 5, size - n * UNIT + 4, "end", signed(bottom + n)));
  }
  grid.append(
    segment("axis", [0, -bottom], [squares, -bottom]),
    segment("axis", [-left, 0], [-left, squares]),
    label(size + 4, y0 + 5, "start", "x", "letter"),
    label(x0, -7, "middle", "y", "letter"),
  );
  const svg = shape("svg", { viewBox: `-2 -20 ${size + 18} ${size + 22}`, role: "group" }, grid);
  function placeOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    return [x / UNIT, (size - y) / UNIT];
  }
  return { svg, pixels, placeOf };
}

function play({ board, formula, section, next, onSolved }) {
  const { corner: [left, bottom], squares } = board;
  const { svg, pixels, placeOf } = paper(board);
  const status = statusBox();
  const lines = board.tracks.map(line);
  const place = shape("text", { class: "place", y: -22 });
  const point = shape(
    "g",
    { class: "point", role: "application", "aria-label": words.point },
    shape("circle", { class: "halo", r: 22 }),
    shape("circle", { class: "dot", r: 9 }),
    place,
  );
  let at = [];

  function line(track, index) {
    const drawn = shape("path", { class: "drawn" });
    const reach = shape("path", { class: "reach" });
    const grip = shape("g", { class: "grip" }, shape("circle", { r: 15 }), shape("path", { d: "M0-10l6 8h-12zM0 10l6-8h-12z" }));
    const slider = shape("g", {
      class: `slider ${HUES[index]}`,
      role: "slider",
      "aria-label": `${words[HUES[index]]}, ${words.wanted} ${spoken(formula(track.equation))}`,
      "aria-orientation": "vertical",
      "aria-valuemin": 0,
      "aria-valuemax": track.stops.length - 1,
    }, reach, drawn, grip);
    const now = element("p", "now");
    const goal = element("p", "", element("small", "", words.wanted), formula(track.equation));
    const key = element("div", `key ${HUES[index]}`, goal, now);
    const self = { track, slider, key, stop: track.start, matched: () => self.stop === track.goal, slide };

    const height = ([, start, end], across) => start + ((end - start) * across) / squares - bottom;

    function slide(stop) {
      self.stop = clamp(stop, 0, track.stops.length - 1);
      const row = track.stops[self.stop];
      const slope = (row[2] - row[1]) / squares;
      const edges = [0, squares].map((up) => clamp((up - height(row, 0)) / slope, 0, squares)).sort((a, b) => a - b);
      const d = `M${edges.map((across) => pixels(across, height(row, across))).join("L")}`;
      [drawn, reach].forEach((path) => set(path, { d }));
      // Off the middle, so that the handles stay apart where the lines meet.
      const across = edges[0] + (edges[1] - edges[0]) * (index ? 0.75 : 0.25);
      set(grip, { transform: `translate(${pixels(across, height(row, across))})` });
      now.replaceChildren(element("small", "", words.now), formula(row[0]), self.matched() ? "✓" : "");
      key.classList.toggle("matched", self.matched());
      const said = spoken(formula(row[0])) + (self.matched() ? `, ${words.matched}` : "");
      set(slider, { "aria-valuenow": self.stop, "aria-valuetext": said });
    }

    draggable(slider, {
      move(event) {
        const [across, up] = placeOf(event);
        const gaps = track.stops.map((row) => Math.abs(height(row, across) - up));
        slide(gaps.indexOf(Math.min(...gaps)));
      },
      end: settle,
    });
    slider.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key] || svg.classList.contains("fixed")) return;
      event.preventDefault();
      slide(self.stop + ARROWS[event.key][0] + ARROWS[event.key][1]);
      settle();
    });
    return self;
  }

  function begin() {
    svg.setAttribute("class", "live");
    point.remove();
    next.hidden = true;
    for (const each of lines) {
      each.slider.tabIndex = 0;
      each.slide(each.track.start);
    }
    settle();
  }

  function settle() {
    const matched = lines.filter((each) => each.matched()).length;
    if (matched < lines.length) {
      status.say([matched ? words.slide_other : words[board.count ? "slide_sides" : "slide"]]);
      return;
    }
    svg.classList.add("fixed");
    lines.forEach((each) => each.slider.removeAttribute("tabindex"));
    if (board.count) {
      svg.classList.remove("live");
      ask([words.count]);
      return;
    }
    svg.append(set(point, { class: "point", tabindex: 0 }));
    put(-left, -bottom);
    status.say([words.find], { aside: whereabouts() });
    point.focus({ preventScroll: true });
  }

  function ask(parts, mood) {
    const answer = (count) => (count === board.count ? win(words[`is_${count}`]) : ask([words.recount], "warn"));
    const buttons = ["one", "none", "many"].map((count) => button(count, () => answer(count), words[count]));
    status.say(parts, { mood, buttons, aside: words[`see_${board.count}`] });
    buttons[0].focus({ preventScroll: true });
    status.box.scrollIntoView({ block: "nearest" });
  }

  function put(across, up) {
    at = [across, up].map((value) => clamp(Math.round(value), 0, squares));
    set(point, { transform: `translate(${pixels(...at)})` });
    place.textContent = `(${signed(left + at[0])}, ${signed(bottom + at[1])})`;
    const anchor = at[0] < 2 ? "start" : at[0] > squares - 2 ? "end" : "middle";
    set(place, { "text-anchor": anchor, y: at[1] > squares - 2 ? 40 : -28 });
  }

  const sides = () => board.tracks.map(({ heights }) => Math.sign(heights[at[0]] - bottom - at[1]));

  function whereabouts() {
    const told = sides().map((side, index) => `${words[HUES[index]]} ${words[["below", "through", "above"][side + 1]]}.`);
    return [place.textContent, ...told].join(" ");
  }

  function check() {
    const on = sides().filter((side) => side === 0).length;
    if (on < lines.length) {
      status.say([on ? words.on_one : words.on_neither], { aside: whereabouts() });
      return;
    }
    point.classList.add("found");
    point.removeAttribute("tabindex");
    win(words.crossed, place.textContent);
  }

  function win(text, aside) {
    svg.classList.remove("live");
    status.say([text], { mood: "win", aside });
    next.hidden = false;
    onSolved();
  }

  const seeking = () => point.isConnected && !point.classList.contains("found");
  draggable(point, { move: (event) => seeking() && put(...placeOf(event)), end: () => seeking() && check() });
  point.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || !seeking()) return;
    event.preventDefault();
    put(at[0] + ARROWS[event.key][0], at[1] + ARROWS[event.key][1]);
    check();
  });
  // A tap on the paper puts the point there, for those who cannot drag.
  svg.addEventListener("pointerdown", (event) => {
    if (!seeking() || point.contains(event.target)) return;
    put(...placeOf(event));
    check();
  });

  svg.append(...lines.map((each) => each.slider));
  section.classList.toggle("sides", Boolean(board.count));
  begin();
  const legend = element("div", "legend", ...lines.map((each) => each.key));
  const controls = element("div", "controls", button("again", begin, words.again), next);
  return element("div", "play", element("div", "board", legend, svg), status.box, controls);
}
