// Starts reveal.js, and adds what it lacks: keys for sliders, and typeset formulas in the notes.
document.querySelectorAll("template").forEach((each) => each.replaceWith(each.content));

addEventListener("load", async () => {
  await document.fonts.load('1em "Course Math"');
  document.querySelectorAll(".slides > section").forEach(shrinkToFit);
  await Reveal.initialize({
    width: 1280, height: 720, margin: 0, minScale: 0.05, maxScale: 10, center: false,
    transition: "none", navigationMode: "linear", controlsTutorial: false, progress: false,
    hash: true, // counted from 0, or opening the notes would turn back a slide
    scrollActivationWidth: null, // or a phone would get a scrolling view, without the buttons
    keyboard: { 83: openNotes },
    plugins: [RevealNotes],
  });
});

// What cannot be divided between slides, such as a very wide table, is made smaller.
function shrinkToFit(slide) {
  const content = slide.querySelector(".content"), words = slide.querySelector(".words");
  const spills = () => words.scrollWidth > words.clientWidth + 1 || content.scrollHeight > content.clientHeight + 8;
  slide.style.display = "block";
  for (let percent = 95; percent >= 20 && spills(); percent -= 5) words.style.zoom = `${percent}%`;
  slide.style.display = "";
}

function openNotes() {
  Reveal.getPlugin("notes").open();
  const notes = open("", "reveal.js - Notes");
  if (!notes || notes.document.getElementById("cell-styles")) return;
  notes.document.head.append(document.getElementById("cell-styles").cloneNode(true));
  notes.document.body.style.fontFamily = getComputedStyle(document.body).fontFamily;
  notes.document.close(); // the plugin leaves it open, so that the window never finishes loading
  // The plugin sends keys through its preview, which loses quick clicks and needs the server.
  notes.addEventListener("keydown", (event) => {
    if (!/^(Arrow|Page|Home|End| $|[b.]$)/.test(event.key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === " " && event.shiftKey) Reveal.prev();
    else Reveal.triggerKey(event.keyCode);
  }, true);
}

// A slider that has the focus keeps the arrows, while the clicker's keys still go on with the talk.
addEventListener("keydown", (event) => {
  if (!event.target.matches(".sheet :is(input, select)")) return;
  const turnsPage = event.key.startsWith("Page") || (event.key === " " && event.target.type === "range");
  if (turnsPage) event.target.blur();
  else event.stopPropagation();
  if (turnsPage) event.preventDefault();
}, true);
addEventListener("pointerup", ({ target }) => {
  if (target.matches(".sheet input")) setTimeout(() => target.blur());
});

// A deck on a site has its frames in files. Holding them keeps the slider working offline.
const heldFrames = [...document.querySelectorAll("script[data-frames]")]
  .flatMap((script) => JSON.parse(script.textContent).frames)
  .filter(([address]) => !address.startsWith("data:"))
  .map(([address]) => Object.assign(new Image(), { src: address }));
