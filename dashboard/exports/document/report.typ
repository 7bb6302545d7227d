// Draws the blocks that pdf.py sends. They arrive as JSON strings, so no text is ever read as markup.
#let doc = json(bytes(sys.inputs.document))
#let ink = rgb("#16191e")
#let muted = rgb("#4d5561")
#let rule = rgb("#c9ced6")
#let serif = ("Libertinus Serif", ..doc.fonts)
#let size(name) = doc.sizes.at(name) * 1pt

#set document(title: doc.title, author: doc.author)
#set text(font: doc.fonts, size: size("body"), fill: ink, lang: "en", hyphenate: false, ligatures: false)
#set par(leading: 0.58em, spacing: 0.9em)
#set page(
  width: doc.page.at(0) * 1pt,
  height: doc.page.at(1) * 1pt,
  margin: (x: doc.margins.at(0) * 1pt, top: doc.margins.at(1) * 1pt, bottom: doc.margins.at(2) * 1pt),
  footer: context text(size("note"), muted, grid(
    columns: (1fr, auto), gutter: 12pt, doc.footer, counter(page).display("1 / 1", both: true),
  )),
)
#show title: set text(font: serif, size: size("title"), weight: "bold")
#show title: set block(below: 9pt)
#show heading.where(level: 1): set text(font: serif, size: size("heading"))
#show heading.where(level: 1): set block(above: 22pt, below: 10pt)
#show heading.where(level: 2): set text(size: size("body"))
#show heading.where(level: 2): set block(above: 11pt, below: 5pt)
#show link: set text(fill: rgb("#0b5fa5"))
// A result ID stays on one line, to be found and copied whole.
#show regex("\b\d+\.\d+\.\d+\.[\w.-]{1,70}"): box
#show regex("tokens/s|[\d,.]+ ms\b"): box

#let words(item) = {
  if item.lead != "" { strong(item.lead) + " " }
  for (shown, address) in item.pieces { if address == none { shown } else { link(address, shown) } }
}

#let paragraph(item) = {
  if item.kind == "answer" {
    block(above: 12pt, below: 9pt, par(leading: 0.45em, text(font: serif, size: size("answer"), weight: "bold", words(item))))
  } else if item.kind == "caution" {
    block(width: 100%, fill: rgb("#fdf4e1"), inset: (x: 7pt, y: 5pt), text(size("table"), rgb("#6b4100"), words(item)))
  } else if item.kind == "note" {
    block(sticky: item.sticky, text(size("note"), muted, words(item)))
  } else {
    block(sticky: item.sticky, par(words(item)))
  }
}

#let figures(item) = {
  set text(size("table"))
  set par(leading: 0.45em)
  let columns = item.widths.map(width => width * 1pt)
  let cells = ()
  for row in item.rows {
    let last = if row.note == "" { 4pt } else { 2pt }
    cells.push(table.hline(stroke: if cells == () { 0.7pt + ink } else { 0.4pt + rule }))
    for (index, cell) in row.cells.enumerate() {
      let body = if index == item.naming { strong(cell) } else { cell }
      // A cell that spans both lines keeps a row and its note on one page.
      if index == 0 and row.note != "" { cells.push(table.cell(rowspan: 2, breakable: false, none)) }
      if index == 0 and row.note == "" { cells.push(none) }
      cells.push(table.cell(inset: (top: 4pt, bottom: last), breakable: false, body))
    }
    if row.note != "" {
      cells += (none,) * item.naming
      cells.push(table.cell(
        colspan: columns.len() - item.naming, inset: (top: 2pt, bottom: 4pt), align: left,
        text(size("note"), muted, row.note),
      ))
    }
  }
  table(
    columns: (0pt, ..columns),
    stroke: none,
    inset: (x: doc.padding * 1pt, y: 3.5pt),
    align: (x, _) => if x - 1 in item.figures { right } else { left },
    table.header(none, ..item.header.map(cell => table.cell(align: bottom, text(muted, cell)))),
    ..cells,
    table.hline(stroke: 0.4pt + rule),
  )
}

#title(doc.shown_title)
#block(width: 100%, stroke: (bottom: 0.7pt + ink), inset: (bottom: 7pt), below: 10pt, text(size("table"), muted, doc.byline))

#for item in doc.blocks {
  if item.type == "heading" {
    if item.new_page { pagebreak(weak: true) }
    heading(level: item.level, item.text)
  } else if item.type == "paragraph" {
    paragraph(item)
  } else if item.type == "items" {
    (if item.numbered { enum } else { list })(tight: false, ..item.paragraphs.map(one => block(breakable: false, words(one))))
  } else if item.type == "table" {
    figures(item)
  } else {
    block(above: 4pt, below: 4pt, image(bytes(item.svg), format: "svg", width: 100%, alt: item.alt))
  }
}
