#set page(paper: "a4", margin: (x: 2.25cm, top: 2.3cm, bottom: 2.1cm), numbering: "1")
