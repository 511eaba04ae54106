<% include "page.typ" %>

#let blank(label) = text(10.5pt)[#label #box(width: 1fr, stroke: (bottom: 0.6pt), height: 1em)]
#let asked(n, question) = block(inset: (bottom: 38mm), par(hanging-indent: 7mm)[
  #box(width: if n < 100 { 7mm } else { 9mm }, number(n))#question
])
#let answer = text(quiet, blank(<< string(words.answer) >>))
#let padding = (x: 4mm, y: 4.5mm)

<# Three rows fit under the heading on both A4 and Letter. A question that is wide has a row to
   itself, and only one that is taller than a page is split. #>
#let cards(questions) = layout(area => {
  let half = (area.width - 3mm) / 2
  let too-wide(part) = part.func() in (box, math.equation) and (
    part.at("width", default: auto) != auto or measure(part).width > half - 15mm
  )
  let wide(question) = measure(question).width > 2 * half or question.children.any(too-wide)
  let rows = ()
  let open = false
  for (index, question) in questions.enumerate() {
    let card = asked(index + 1, question)
    if open and not wide(question) {
      rows.last().cards.push(card)
      open = false
    } else {
      open = not wide(question)
      rows.push((width: if open { half } else { area.width }, cards: (card,)))
    }
  }
  for (width, cards) in rows {
    let inner = width - 2 * padding.x
    let height = calc.max(<< 67 if document.us_letter else 73 >>mm, ..cards.map(card => measure(card, width: inner).height + 14mm))
    let frame = block.with(width: width, inset: padding, radius: 2mm, stroke: 0.75pt + rule)
    if height > 240mm {
      for card in cards { frame(card + answer) }
    } else {
      let framed(card) = frame(height: height, card + place(bottom, block(width: 100%, answer)))
      block(breakable: false, spacing: 3mm, stack(dir: ltr, spacing: 3mm, ..cards.map(framed)))
    }
  }
})

#masthead
#v(3mm)
#grid(
  columns: (2fr, 1fr, 1fr),
  column-gutter: 7mm,
  blank(<< string(words.name) >>), blank(<< string(words.group) >>), blank(<< string(words.date) >>),
)
#block(below: 4mm, text(10pt, quiet, << string(words.instructions) >>))

#cards((
<% for problem in document.problems %>
  [#"";<< phrase(problem.question) >>],
<% endfor %>
))
