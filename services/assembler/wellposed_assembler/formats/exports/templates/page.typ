<# The paper's text goes through `string` or `phrase`, and never stands here as markup. #>
#let accent = rgb("#1d4670")
#let quiet = rgb("#555566")
#let rule = rgb("#b9c2cc")
#let title = << string(document.title) >>
#let code = << string(words.sheet.format(code=document.code)) >>

<# PDF/A needs a date, and today's would change the bytes. #>
#set document(title: title, date: datetime(year: 1980, month: 1, day: 1))
#set text(
  font: (<% for font in fonts %><< string(font) >>, <% endfor %>),
  size: 11.5pt,
  lang: "<< document.language >>",
)
#set page(
  paper: "<< "us-letter" if document.us_letter else "a4" >>",
  margin: (x: 16mm, top: 15mm, bottom: 19mm),
  footer: context text(8.5pt, quiet)[
    #code #h(1fr)
    #(<< string(words.page) >>
      .replace("{page}", str(here().page()))
      .replace("{pages}", str(counter(page).final().first())))
  ],
)
<# Typst lets a tall formula reach into the next line unless it is measured by its ink. #>
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
#let short(formula) = box(formula)
#let long(formula) = formula
#let shrunk(formula) = box(width: 100% - 7mm, layout(area => {
  let width = measure(formula).width
  scale(calc.min(1, area.width / width) * 100%, reflow: true, box(width: width, formula))
}))
#let number(n) = text(accent, weight: "bold")[#n.]

#let masthead = block(stroke: (bottom: 1.5pt + accent), inset: (bottom: 3mm), grid(
  columns: (1fr, auto),
  column-gutter: 6mm,
  align: bottom,
  heading(text(18pt, accent, title)),
  text(9.5pt, quiet, code),
))
