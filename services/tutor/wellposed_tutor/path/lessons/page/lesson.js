// Puts a board into each example, and shows one example at a time.

const sections = [...document.querySelectorAll(".example")];
const tabs = sections.map((section, number) => button("", () => show(number), section.querySelector("h2").textContent));

function show(number) {
  sections.forEach((section, each) => {
    section.hidden = each !== number;
    tabs[each].setAttribute("aria-current", each === number);
  });
}

function build(section, number) {
  const { board, texts } = JSON.parse(section.querySelector("script").textContent);
  const last = number === sections.length - 1;
  const next = last ? element("p", "finished", words.finished) : button("next", goOn, words.next);
  next.tabIndex = last ? -1 : 0;

  function goOn() {
    show(number + 1);
    sections[number + 1].querySelector("h2").focus({ preventScroll: true });
    tabs[0].scrollIntoView({ block: "nearest" });
  }

  function onSolved() {
    section.classList.add("solved");
    section.querySelector(".working").hidden = false;
    tabs[number].classList.add("done");
    tabs[number].setAttribute("aria-label", `${tabs[number].textContent}, ${words.solved}`);
    next.focus({ preventScroll: true });
  }

  return play({ board, texts, formula: formulasOf(section, texts), section, guided: number === 0, next, onSolved });
}

// Nothing is hidden until every board is built, so an error leaves the worked examples to read.
const boards = sections.map(build);
sections.forEach((section, number) => {
  section.classList.add("playing");
  section.querySelector(".working").hidden = true;
  // A system is in the board's legend, and is shown again with its working.
  section.querySelector(section.matches(".sides") ? ".working" : ".problem").before(boards[number]);
});
const nav = element("nav", "", ...tabs);
nav.setAttribute("aria-label", words.examples);
sections[0].before(nav);
document.body.append(announcer);
show(0);
