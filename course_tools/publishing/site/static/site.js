// What a page gains from a script: figures that enlarge, a sign on what scrolls, and commands to copy.

function makeButton(words, onClick) {
  const button = Object.assign(document.createElement("button"), { textContent: words, className: "small" });
  button.addEventListener("click", onClick);
  return button;
}

function letFiguresEnlarge() {
  const dialog = document.querySelector("#enlarged");
  for (const picture of document.querySelectorAll("article img:not(a img)")) {
    const enlarge = () => {
      const copy = Object.assign(new Image(), { src: picture.src, alt: picture.alt });
      copy.style.minWidth = `${picture.getAttribute("width") ?? picture.naturalWidth}px`;
      dialog.querySelector("div").replaceChildren(copy);
      dialog.showModal();
    };
    picture.addEventListener("click", enlarge);
    picture.after(makeButton("Enlarge the figure", enlarge));
  }
  dialog?.addEventListener("click", () => dialog.close());
}

// A phone draws no scroll bar, so words above the box say that there is more.
function markWhatScrolls() {
  const signs = new Map();
  const watcher = new ResizeObserver((changes) => {
    for (const { target: box } of changes) {
      const scrolls = getComputedStyle(box).overflowX === "auto" && box.scrollWidth > box.clientWidth + 1;
      if (scrolls && !signs.has(box)) {
        const sign = Object.assign(document.createElement("span"), { className: "scrolls" });
        sign.textContent = "Scroll sideways for the rest →";
        signs.set(box, sign);
        box.before(sign);
        box.tabIndex = 0; // so that the arrow keys scroll it
      }
      if (signs.has(box)) signs.get(box).hidden = !scrolls;
    }
  });
  for (const box of document.querySelectorAll("main :is(pre, table, .result, .formula)")) watcher.observe(box);
}

// A site that was built without a url finds its address here, unless it was opened from a folder.
function completeCommands() {
  const blanks = document.querySelectorAll(".wheel-address");
  if (!blanks.length || !location.protocol.startsWith("http")) return;
  // These are legal in an address, but mean something to a shell.
  const percentEncode = (character) => `%${character.charCodeAt(0).toString(16)}`;
  const address = document.querySelector("#wheel").href.replace(/[!$&'()*,;|]/g, percentEncode);
  for (const blank of blanks) blank.textContent = address;

  const isThisComputer = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  for (const online of document.querySelectorAll(".online")) {
    if (isThisComputer && online.querySelector("[data-for=colab]")) continue;
    online.hidden = false;
    online.nextElementSibling.open = false;
  }
}

function letCommandsBeCopied() {
  if (!navigator.clipboard) return;
  for (const commands of document.querySelectorAll(".commands")) {
    const copy = async ({ target }) => {
      await navigator.clipboard.writeText(commands.textContent);
      target.textContent = "Copied";
    };
    commands.after(makeButton("Copy", copy));
  }
}

letFiguresEnlarge();
completeCommands();
letCommandsBeCopied();
document.fonts.ready.then(markWhatScrolls);
const menu = document.querySelector("#menu");
menu.scrollTop = (menu.querySelector("[aria-current]")?.offsetTop ?? 0) - menu.clientHeight / 2;
