#set page(paper: "a4", margin: (x: 2.25cm, top: 2.5cm, bottom: 2.4cm), numbering: "1")
