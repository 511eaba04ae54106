<% include "page.typ" %>
#set document(title: << string(words.key) >> + " · " + title)

<# The answers stand in one column, for a teacher who marks a pile of sheets. #>
#let solved(n, tall, question, answer, notes, ..steps) = {
  let body = {
    grid(
      columns: (9mm, 1fr, 66mm),
      align: horizon,
      number(n),
      grid.cell(inset: (right: 3mm), question),
      grid.cell(fill: rgb("#edf3f9"), stroke: (left: 2pt + accent), inset: 2.5mm, answer),
    )
    let rows = steps.pos().map(((move, line)) => (text(9pt, quiet, move), text(10.5pt, line)))
    block(inset: (left: 9mm), spacing: 2.5mm, grid(
      columns: (44mm, 1fr),
      column-gutter: 3mm,
      inset: (y: 1.1mm),
      align: horizon,
      ..rows.flatten(),
    ))
    if notes != "" { block(inset: (left: 9mm), spacing: 2.5mm, text(9pt, quiet, notes)) }
  }
  block(
    width: 100%,
    breakable: tall,
    spacing: 0mm,
    inset: (y: 3mm),
    stroke: (bottom: 0.5pt + rule),
    body,
  )
}

#block(below: 3mm, text(rgb("#9c2b1c"), weight: "bold", << string(words.key) >>))
#masthead
#block(spacing: 2.5mm, text(9pt, quiet, << string(words.certified) >>))

<% for problem in document.problems %>
#solved(
  << loop.index >>,
  << may_be_tall(problem) | lower >>,
  [<< phrase(problem.question) >>],
  [<< phrase(problem.key.answer) >>],
  << string(problem.key.notes(words)) >>,
  <% for row in problem.key.rows %>
  ([<< phrase(row.move) >>], [<< phrase(row.line) >>]),
  <% endfor %>
)
<% endfor %>
