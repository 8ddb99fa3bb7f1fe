// What the site adds to Quarto's pages. Their looks are in site.scss.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function addSkipLink() {
    const main = document.querySelector("main");
    main.tabIndex = -1;
    document.body.prepend(make("a", { className: "skip", href: `#${main.id}`, textContent: "Skip to the text" }));
  }

  // Quarto's lightbox shows an SVG at its nominal size, which is smaller than the page's column.
  function enlarge(image) {
    const dialog = make("dialog", { className: "enlarged", ariaLabel: "Enlarged figure", tabIndex: -1 });
    const caption = image.closest("figure")?.querySelector("figcaption")?.textContent;
    dialog.append(
      make("button", { textContent: "Close" }),
      make("img", { src: image.src, alt: image.alt }),
      make("p", { textContent: caption ?? "" }),
    );
    // A figure that would be small if it were fitted to the window scrolls instead.
    dialog.style.setProperty("--least", `${Math.max(image.naturalWidth, 1.2 * image.width)}px`);
    dialog.style.setProperty("--shape", image.naturalWidth / image.naturalHeight);
    dialog.onclick = () => dialog.close();
    dialog.onclose = () => dialog.remove();
    document.body.appendChild(dialog).showModal();
    dialog.focus(); // so that the arrow keys scroll it
  }

  function offerToEnlarge(image) {
    const button = make("button", { className: "enlarge", title: "Enlarge", onclick: () => enlarge(image) });
    image.replaceWith(button);
    button.append(image);
  }

  // Phones draw no scroll bar, so say in words what lies past the edge.
  function signScrolling(box) {
    const sign = make("p", { className: "scroll-sign", hidden: true });
    box.before(sign);
    new ResizeObserver(() => {
      sign.hidden = box.scrollWidth <= box.clientWidth + 1;
      box.tabIndex = sign.hidden ? -1 : 0;
      const edge = box.getBoundingClientRect().right - box.scrollLeft + 1;
      const cut = [...box.querySelectorAll("th")].filter((th) => th.getBoundingClientRect().right > edge);
      sign.textContent = `Scroll sideways for ${cut.map((th) => th.textContent).join(", ") || "the rest"} →`;
    }).observe(box);
  }

  // A page on disk may load a script, which helpers/book/from_disk.py writes, but fetch nothing.
  function adaptToDisk() {
    const root = document.querySelector("meta[name='quarto:offset']").content;
    document.head.append(make("script", { src: `${root}search.js` }));
    for (const link of all("a.quarto-xref")) {
      if (link.pathname !== location.pathname) link._tippy?.destroy();
    }
    // Its link would show the notebook's raw text.
    for (const link of all(".notebook a")) {
      link.replaceWith(`This chapter's notebook is ${link.getAttribute("href")}, in the same folder as this page`);
    }
  }

  // On the window, this runs after Quarto's own handlers, which are on the document.
  addEventListener("DOMContentLoaded", () => {
    addSkipLink();
    all("main .figure-img").forEach(offerToEnlarge);
    all("main :has(> table), main math[display='block']").forEach(signScrolling);
    if (location.protocol === "file:") adaptToDisk();
  });
  addEventListener("keydown", (event) => event.key === "Escape" && tippy.hideAll());
})();
