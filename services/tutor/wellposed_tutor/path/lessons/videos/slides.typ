// The look of a video. slides.py defines `fonts`, `language` and `title` above, and calls `card`
// or `working` below, once for each scene. A point is a pixel. The colours are the lesson page's.
#let (ink, soft, faded) = (rgb("1f2a44"), rgb("566079"), rgb("7d869c"))
#let (blue, orange, green) = (rgb("1f5fd1"), rgb("b8500a"), rgb("14713f"))
#let (pale-blue, pale-orange, pale-green) = (rgb("d6e5ff"), rgb("ffe2b3"), rgb("cff0dc"))

#set page(width: 960pt, height: 540pt, margin: 0pt, fill: white)
#set text(font: fonts, fallback: false, lang: language, fill: ink, size: 30pt)
#show math.equation: set text(font: "New Computer Modern Math", weight: 450)

#let slide(progress, corner, body) = page({
  place(rect(width: progress * 100%, height: 6pt, fill: blue))
  place(dx: 40pt, dy: 28pt, text(24pt, soft, title))
  place(right, dx: -40pt, dy: 28pt, text(24pt, blue, weight: "bold", corner))
  body
})

#let drawings = (
  balance: box(width: 190pt, height: 130pt, {
    place(dx: 0pt, dy: 74pt, rect(width: 190pt, height: 8pt, radius: 4pt, fill: ink))
    place(polygon(fill: soft, (95pt, 82pt), (67pt, 130pt), (123pt, 130pt)))
    place(dx: 6pt, dy: 20pt, box(width: 52pt, height: 52pt, radius: 8pt, fill: blue, {
      align(center + horizon, text(34pt, white, $x$))
    }))
    for (x, y) in ((130pt, 46pt), (158pt, 46pt), (144pt, 22pt)) {
      place(dx: x, dy: y, circle(radius: 13pt, fill: orange))
    }
  }),
  lines: box(width: 190pt, height: 150pt, radius: 8pt, fill: white, {
    place(line(start: (12pt, 130pt), end: (178pt, 20pt), stroke: 5pt + blue))
    let dashed = (thickness: 5pt, paint: orange, dash: "dashed")
    place(line(start: (12pt, 35pt), end: (178pt, 115pt), stroke: dashed))
    place(dx: 85pt, dy: 65pt, circle(radius: 10pt, fill: rgb("7038c8")))
  }),
)

#let card(progress, tone, heading, drawing, words) = slide(progress, none, {
  let (strong, pale) = (
    idea: (blue, pale-blue), slip: (orange, pale-orange), end: (green, pale-green),
  ).at(tone)
  place(center + horizon, dy: 20pt, block(
    width: 880pt, inset: 40pt, radius: 20pt, fill: pale.lighten(45%),
    if heading == "" { text(56pt, strong, weight: "bold", words) } else {
      set align(left)
      set par(leading: 0.75em)
      let body = text(34pt, words)
      if drawing != "" {
        body = grid(columns: (1fr, auto), gutter: 30pt, body, align(horizon, drawings.at(drawing)))
      }
      stack(spacing: 34pt, text(46pt, strong, weight: "bold", heading), body)
    },
  ))
})

// Neighbours that are both marked share a box. It reaches outwards, so a mark moves nothing.
#let side(terms, fill) = {
  let strut = box(height: 0.9em, baseline: 0.2em)
  let runs = ()
  for term in terms {
    if runs.len() > 0 and runs.last().marked == term.marked {
      runs.last().body += h(0.24em) + box(term.body)
    } else { runs.push((marked: term.marked, body: strut + box(term.body))) }
  }
  runs.map(run => box(
    fill: if run.marked { fill }, radius: 0.15em, outset: (x: 0.12em, y: 0.12em), run.body,
  )).join(h(0.24em))
}

#let column(lines, label, operation) = {
  let widest(key) = calc.max(..lines.map(line => measure(side(line.at(key), none)).width))
  let labelled = measure(label + side(lines.first().left, none)).width
  let (left-width, right-width) = (calc.max(widest("left"), labelled), widest("right"))
  let row(first, middle, second) = box(width: left-width + right-width + 1.5em, {
    box(width: left-width, align(right, first))
    box(width: 1.5em, align(center, middle))
    box(width: right-width, align(left, second))
  })
  let under(terms) = context box(width: measure(side(terms, none)).width, {
    place(center + top, box(width: 6em, text(0.8em, orange, operation)))
  })
  stack(spacing: 0.5em, ..lines.enumerate().map(((at, line)) => {
    let fill = (changing: pale-orange, changed: pale-blue).at(line.state, default: none)
    set text(fill: (faded: faded, solved: green).at(line.state, default: ink))
    let whole = row(if at == 0 { label } + side(line.left, fill), $=$, side(line.right, fill))
    if line.state == "solved" {
      let pad = 0.3em
      let reach(key, width) = measure(side(line.at(key), none)).width - width + pad
      let outset = (left: reach("left", left-width), right: reach("right", right-width), y: 0.22em)
      box(fill: pale-green, radius: 0.2em, outset: outset, whole)
    } else if line.state != "hidden" { whole } else {
      let above = lines.at(at - 1)
      box({
        if above.state == "changing" and operation != none {
          place(top, dy: 0.1em, row(under(above.left), none, under(above.right)))
        }
        hide(whole)
      })
    }
  }))
}

#let working(progress, heading, columns, operation, caption) = slide(progress, heading, {
  place(dy: 70pt, block(width: 100%, height: 326pt, {
    set text(size: 52pt)
    set par(leading: 0pt)
    context {
      let parts = columns.enumerate().map(((at, lines)) => {
        let label = if columns.len() > 1 { text(0.75em, blue, [(#(at + 1))]) + h(0.5em) }
        column(lines, label, operation)
      })
      let all = stack(dir: ltr, spacing: 2em, ..parts.map(part => align(top, part)))
      let size = measure(all)
      let factor = calc.min(1, 870pt / size.width, 292pt / size.height)
      place(center + horizon, scale(factor * 100%, reflow: true, box(..size, all)))
    }
  }))
  place(bottom, block(width: 100%, height: 140pt, fill: ink, inset: (x: 20pt, top: 14pt), {
    set text(fill: white, size: 34pt)
    // Each line has its own place, so that the first stays still when the second appears.
    for (at, words) in caption.enumerate() {
      place(center, dy: at * 52pt, box(height: 52pt, align(horizon, words)))
    }
  }))
})
