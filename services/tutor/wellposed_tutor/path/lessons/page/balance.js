// The balance. It does no algebra: a gesture picks one of the moves that the state lists.

const PANS = ["left", "right"];
const RELATIONS = { "-1": "<", 0: "=", 1: ">" };

function stateOf(board, number) {
  const [left, right, tilt, rows] = board.states[number];
  const moves = rows.map(([gesture, to, pan, term, onto, operator, operand]) => (
    { gesture, to, pan, term, onto, operator, operand }
  ));
  const pans = [left, right].map((place) => {
    const [whole, ...terms] = board.pans[place];
    return { whole, terms };
  });
  return { pans, tilt, moves };
}

function play({ board, texts, formula, guided, next, onSolved }) {
  const status = statusBox();
  const heading = element("div");
  const pans = PANS.map((name) => {
    const pan = element("div", `pan ${name}`, element("div", "tiles"), element("div", "dish"));
    pan.setAttribute("role", "group");
    pan.setAttribute("aria-label", words[name]);
    return pan;
  });
  const scale = element("div", "scale", ...pans, element("div", "beam"), element("div", "stand"));
  const tray = element("div", "tray", words.tray);
  const tools = element("div", "tools");
  const stage = element("div", "board", heading, scale, element("div", "shelf", tray, tools));
  const undo = button("undo", () => goBack(history.length - 1), words.undo);
  const hint = button("hint", () => showHint(), words.hint);
  const again = button("again", () => goBack(1), words.again);
  const steps = element("ol");
  const trail = element("div", "trail", element("h3", "", words.trail), steps);

  let history = [{ state: stateOf(board, 0) }];
  let tiles = [[], []];
  let sources = new Map();
  let chosen = null;

  const current = () => history.at(-1).state;
  const operation = (move) => formula(move.operand, move.operator);
  const summary = (move) => (move.operator ? operation(move) : words[`rewritten_${move.gesture}`]);
  const term = (pan, place) => formula(current().pans[pan].terms[place]);
  const sourceOf = (move) => [...sources].find(([, moves]) => moves.includes(move))[0];
  const targetOf = ({ gesture, pan, onto }) => (
    { across: pans[1 - pan], apply: pans[pan], off: tray, join: tiles[pan][onto] }[gesture]
  );
  const described = (move) => ({
    what: move.gesture === "apply" ? operation(move) : term(move.pan, move.term),
    other: move.gesture === "join" ? term(move.pan, move.onto) : "",
    pan: words[PANS[move.pan]],
  });

  function equation({ pans: [left, right], tilt }) {
    const relation = element("span", "relation", ` ${RELATIONS[tilt]} `);
    return element("p", "equation", formula(left.whole), relation, formula(right.whole));
  }

  function tile(pan, place, before) {
    const number = current().pans[pan].terms[place];
    const text = texts[number];
    const negative = text.startsWith("-");
    const face = formula(number, place && !negative ? "+" : "");
    const made = source("tile", face, (m) => m.gesture !== "apply" && m.pan === pan && m.term === place);
    made.classList.toggle("unknown", text.includes("x"));
    made.classList.toggle("bracket", /\([^)]*x/.test(text));
    made.classList.toggle("negative", negative);
    made.classList.toggle("new", Boolean(before) && !before.pans[pan].terms.includes(number));
    return made;
  }

  function source(className, face, owns) {
    const made = element("button", className, face);
    made.type = "button";
    made.setAttribute("aria-label", spoken(face));
    sources.set(made, current().moves.filter(owns));
    made.disabled = !sources.get(made).length;
    dragging(made);
    made.addEventListener("click", (event) => {
      event.stopPropagation();
      const join = moveTo(chosen, [made]);
      if (join) perform(join, true);
      else if (chosen === made) cancel();
      else choose(made);
    });
    return made;
  }

  function draw(before) {
    const state = current();
    const solved = !state.moves.length;
    sources = new Map();
    mark(null);
    heading.replaceChildren(equation(state));
    tiles = state.pans.map(({ terms }, pan) => terms.map((_, place) => tile(pan, place, before)));
    pans.forEach((pan, side) => {
      pan.firstChild.replaceChildren(...(tiles[side].length ? tiles[side] : [element("span", "empty", "0")]));
    });
    const offered = new Map(state.moves.filter((m) => m.gesture === "apply").map((m) => [m.operator + m.operand, m]));
    tools.replaceChildren(words.tools, ...[...offered].map(([name, move]) => (
      source("tool", operation(move), (m) => m.gesture === "apply" && m.operator + m.operand === name)
    )));
    tools.hidden = !offered.size;
    tray.hidden = Boolean(state.tilt);
    scale.style.setProperty("--tilt", state.tilt);
    stage.classList.toggle("tipped", Boolean(state.tilt));
    stage.classList.toggle("solved", solved);
    undo.disabled = again.disabled = history.length === 1;
    undo.hidden = hint.hidden = solved;
    next.hidden = !solved;
    const level = history.filter((entry) => !entry.state.tilt);
    trail.hidden = level.length === 1;
    steps.replaceChildren(...level.map(({ state: reached, move }) => (
      element("li", "", element("span", "move", move ? summary(move) : ""), equation(reached))
    )));
  }

  function report(parts, mood) {
    const { tilt, moves } = current();
    const aside = spoken(heading);
    if (tilt) {
      const heavy = words[PANS[tilt > 0 ? 0 : 1]];
      const why = moves[0].operator === "+" ? [" ", words.negative_off] : [];
      status.say([...sentence("tipped", { ...described(moves[0]), heavy }), ...why], { mood: "warn", aside });
    } else {
      status.say(parts, { mood, aside });
    }
  }

  function perform(move, keepFocus) {
    const before = current();
    history.push({ state: stateOf(board, move.to), move });
    draw(before);
    if (!current().moves.length) {
      report([words.balanced], "win");
      onSolved();
      return;
    }
    report(current().tilt ? [] : sentence(`did_${move.gesture}`, { what: move.operator ? operation(move) : "" }));
    if (keepFocus) focusBoard();
  }

  function focusBoard() {
    stage.querySelector("button:enabled").focus({ preventScroll: true });
  }

  function goBack(length) {
    history = history.slice(0, length);
    draw();
    report([length > 1 ? words.did_undo : words.goal]);
    if (undo.disabled) focusBoard();
  }

  function showHint(lead = []) {
    const move = current().moves.find((each) => each.gesture !== "off");
    mark(null);
    sourceOf(move).classList.add("hinted");
    targetOf(move)?.classList.add("target");
    status.say([...lead, ...sentence(`hint_${move.gesture}`, described(move))]);
  }

  /** Shows where a tile or a tool can go. */
  function mark(from) {
    chosen = from;
    for (const each of stage.querySelectorAll(".target, .over, .chosen, .hinted")) {
      each.classList.remove("target", "over", "chosen", "hinted");
    }
    from?.classList.add("chosen");
    for (const move of sources.get(from) ?? []) targetOf(move)?.classList.add("target");
  }

  function moveTo(from, places) {
    const moves = sources.get(from) ?? [];
    return places.map((place) => moves.find((move) => targetOf(move) === place)).find(Boolean);
  }

  function choose(from) {
    mark(from);
    const order = ["open", "join", "across", "off", "apply"];
    const rank = (move) => order.indexOf(move.gesture) * 2 + move.pan;
    const moves = [...sources.get(from)].sort((a, b) => rank(a) - rank(b));
    const buttons = moves.map((move) => (
      button(move.gesture, () => perform(move, true), ...sentence(`do_${move.gesture}`, described(move)))
    ));
    status.say(sentence("choose", described(moves[0])), { buttons: [...buttons, button("cancel", cancel, words.cancel)] });
    buttons[0].focus({ preventScroll: true });
    status.box.scrollIntoView({ block: "nearest" });
  }

  function cancel() {
    chosen.focus({ preventScroll: true });
    mark(null);
    report([words.how]);
  }

  function dragging(from) {
    let ghost;
    const under = (event) => document.elementsFromPoint(event.clientX, event.clientY);
    draggable(from, {
      start() {
        // Unmarked first, so that the ghost is copied without a ring.
        mark(null);
        ghost = from.cloneNode(true);
        ghost.classList.add("ghost");
        ghost.classList.remove("new");
        ghost.inert = true;
        document.body.append(ghost);
        mark(from);
        from.classList.add("lifted");
      },
      move(event) {
        ghost.style.left = `${event.clientX}px`;
        ghost.style.top = `${event.clientY}px`;
        const move = moveTo(from, under(event));
        stage.querySelector(".over")?.classList.remove("over");
        if (move) targetOf(move).classList.add("over");
        // The sign changes as the term crosses, before it is let go.
        ghost.replaceChildren(move?.gesture === "across" ? operation(move) : from.firstChild.cloneNode(true));
      },
      end(event) {
        ghost.remove();
        from.classList.remove("lifted");
        mark(null);
        const places = event ? under(event) : [];
        const move = moveTo(from, places);
        if (move) perform(move, false);
        else if (current().tilt && pans.some((pan) => places.includes(pan))) status.say([words.other_pan], { mood: "warn" });
        else if (tiles.flat().some((each) => each !== from && places.includes(each))) status.say([words.unlike], { mood: "warn" });
        else report([words.how]);
      },
    });
  }

  for (const place of [...pans, tray]) {
    place.addEventListener("click", () => {
      const move = moveTo(chosen, [place]);
      if (move) perform(move, true);
    });
  }
  const root = element("div", "play", stage, status.box, element("div", "controls", undo, hint, again, next), trail);
  root.addEventListener("keydown", (event) => event.key === "Escape" && chosen && cancel());
  draw();
  if (guided) showHint([words.goal, " "]);
  else report([words.goal, " ", words.how]);
  return root;
}
