// What both boards are built from. Text only ever becomes a text node.

const words = JSON.parse(document.getElementById("words").textContent);
const OPERATORS = { "+": "+", "-": "−", "*": "×", "/": "÷" };

function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

/** The verifier's formulas for one example. Each copy knows how it is read aloud. */
function formulasOf(section, texts) {
  const typeset = section.querySelector("template").content.children;
  return (place, operator = "") => {
    const sign = operator && `${OPERATORS[operator]}\u202f`;
    const made = element("span", "formula", sign, typeset[place].cloneNode(true));
    made.dataset.spoken = sign + texts[place].replaceAll("-", "−");
    return made;
  };
}

function spoken(...nodes) {
  const one = (node) => (node instanceof Text ? node.data : node.dataset.spoken ?? spoken(...node.childNodes));
  return nodes.map(one).join("");
}

/** One of our sentences, with words or formulas in its {places}. */
function sentence(name, values = {}) {
  return words[name].split(/\{(\w+)\}/).map((part, place) => {
    if (place % 2 === 0) return part;
    return typeof values[part] === "string" ? values[part] : element("span", "chip", values[part]);
  });
}

const announcer = element("p", "unseen");
announcer.setAttribute("role", "status");

/** The box in which the page talks. `aside` describes what a sighted learner sees for themselves. */
function statusBox() {
  const text = element("p");
  const choices = element("div", "choices");
  const box = element("div", "status", text, choices);
  function say(parts, { mood = "", aside = "", buttons = [] } = {}) {
    text.replaceChildren(...parts);
    choices.replaceChildren(...buttons);
    box.dataset.mood = mood;
    if (box.isConnected) announcer.textContent = `${spoken(text)} ${aside}`.trim();
  }
  return { box, say };
}

/** Dragging by mouse, pen or finger. A press that hardly moves is left to become a click. */
function draggable(handle, { start = () => {}, move, end }) {
  let press = null;
  let dragged = false;
  handle.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0 || handle.disabled) return;
    press = event;
    dragged = false;
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    if (!dragged) {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < 6) return;
      dragged = true;
      start();
    }
    move(event);
  });
  for (const name of ["pointerup", "pointercancel"]) {
    handle.addEventListener(name, (event) => {
      if (event.pointerId !== press?.pointerId) return;
      press = null;
      if (dragged) end(name === "pointerup" ? event : null);
    });
  }
  // A drag ends in a click too. One from the keyboard has no detail.
  handle.addEventListener("click", (event) => dragged && event.detail && event.stopImmediatePropagation(), true);
}
