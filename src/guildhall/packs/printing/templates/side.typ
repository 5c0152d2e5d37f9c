// One side of a card, filling a page. Its size arrives in dots, and a point is one dot.
#let job = json(bytes(sys.inputs.job))
#let (width, height) = job.size.map(length => length * 1pt)

#set page(width: width, height: height, margin: 0pt, fill: none)
#let short = 0.1pt
#place(image(bytes(job.svg), format: "svg", width: width - short, height: height - short, fit: "stretch"))
