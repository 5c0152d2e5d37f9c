// One side of a card, filling a page. Its size arrives in points.
#let job = json(bytes(sys.inputs.job))
#let (width, height) = job.size.map(length => length * 1pt)

#set page(width: width, height: height, margin: 0pt, fill: none)
#place(image(bytes(job.svg), format: "svg", width: width, height: height, fit: "stretch"))
