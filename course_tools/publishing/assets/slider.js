// A slider without a kernel: each setting of the controls has a picture, fetched when it is shown.
// A deck may repeat a slider on a second slide, and every copy then moves with it.
document.addEventListener("input", ({ target }) => {
  const moved = target.closest("[data-slider]");
  if (!moved) return;
  const script = document.querySelector(`script[data-frames="${moved.dataset.slider}"]`);
  const { names, labels, frames, start } = (script.parsed ??= JSON.parse(script.textContent));
  const controlsOf = (panel) => [...panel.querySelectorAll("input, select")];
  const places = controlsOf(moved).map((each) => +(each.type === "checkbox" ? each.checked : each.value));
  const frame = places.reduce((sum, place, i) => sum * labels[i].length + place, 0);
  const [address, titles, printed] = frames[frame];
  const setting = names.map((name, i) => `${name}: ${labels[i][places[i]]}`);

  for (const panel of document.querySelectorAll(`[data-slider="${moved.dataset.slider}"]`)) {
    controlsOf(panel).forEach((control, i) => {
      control[control.type === "checkbox" ? "checked" : "value"] = places[i];
      if (control.type !== "range") return;
      control.setAttribute("aria-valuetext", labels[i][places[i]]);
      control.nextElementSibling.textContent = labels[i][places[i]];
    });
    const picture = panel.closest(".slider").querySelector("img");
    // Frames can differ in size, and the controls must not jump from under the pointer.
    picture.style.aspectRatio = `${picture.getAttribute("width")} / ${picture.getAttribute("height")}`;
    picture.src = address;
    picture.dataset.firstAlt ??= picture.alt;
    picture.alt = frame === start ? picture.dataset.firstAlt : `The figure at ${setting.join(", ")}. ${titles}`;
    panel.querySelector("pre")?.replaceChildren(printed);
  }
});
