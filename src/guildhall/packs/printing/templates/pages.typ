// Draws the pages that pdf.py has laid out. Lengths arrive in millimetres.
#let job = json(bytes(sys.inputs.job))
#let at(point) = (point.at(0) * 1mm, point.at(1) * 1mm)
#let bleed = job.bleed * 1mm

#set document(title: job.title)
#set text(font: "Atkinson Hyperlegible", size: 6pt, fill: luma(70))

#let caption(label) = {
  label
  h(4mm)
  box(width: 50mm, height: 1.2mm, stroke: (left: 0.4pt, right: 0.4pt, bottom: 0.4pt))
  h(1mm)
  [50 mm at true size]
}

#for sheet in job.pages {
  let (across, down) = at(sheet.paper)
  let (width, height) = at(sheet.size)
  // A page that is one card is trimmed to it, and says so to the print shop.
  let beyond = if sheet.alone { bleed } else { 0mm }
  page(width: across, height: down, bleed: beyond, margin: 0mm, fill: none, {
    for card in sheet.cards {
      let (x, y) = at(card.at)
      let (wide, high) = (width + 2 * bleed, height + 2 * bleed)
      let side = image(card.file, width: wide, height: high, fit: "stretch")
      place(dx: x - bleed, dy: y - bleed, box(width: wide, height: high, side))
    }
    for points in sheet.outlines {
      place(polygon(stroke: 0.2pt + luma(150), ..points.map(at)))
    }
    for (start, end) in sheet.marks {
      place(line(start: at(start), end: at(end), stroke: 0.3pt))
    }
    if sheet.alone {} else if sheet.foot {
      place(bottom + center, dy: -5mm, caption(sheet.label))
    } else {
      place(left + horizon, dx: 5mm, rotate(-90deg, reflow: true, caption(sheet.label)))
    }
  })
}
