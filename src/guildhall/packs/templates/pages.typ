// Draws the pages that printing.py has laid out. Lengths arrive in millimetres.
#let job = json(bytes(sys.inputs.job))
#let at(point) = (point.at(0) * 1mm, point.at(1) * 1mm)
#let faces = job.faces.map(bytes)

#set document(title: job.title)
#set page(width: at(job.paper).at(0), height: at(job.paper).at(1), margin: 0mm, fill: none)
#set text(font: "Atkinson Hyperlegible", size: 6pt, fill: luma(70))

#let caption(label) = {
  label
  h(4mm)
  box(width: 50mm, height: 1.2mm, stroke: (left: 0.4pt, right: 0.4pt, bottom: 0.4pt))
  [ 50 mm at true size]
}

#for sheet in job.pages {
  pagebreak(weak: true)
  let (width, height) = at(sheet.size)
  for card in sheet.cards {
    let (x, y) = at(card.at)
    let face = image(faces.at(card.face), format: "svg", width: width, height: height, fit: "contain")
    place(dx: x, dy: y, if sheet.mirrored { scale(x: -100%, face) } else { face })
  }
  for points in sheet.outlines {
    place(polygon(stroke: 0.2pt + luma(150), ..points.map(at)))
  }
  for (start, end) in sheet.marks {
    place(line(start: at(start), end: at(end), stroke: 0.3pt))
  }
  if sheet.foot {
    place(bottom + center, dy: -5mm, caption(sheet.label))
  } else {
    place(left + horizon, dx: 5mm, rotate(-90deg, reflow: true, caption(sheet.label)))
  }
}
