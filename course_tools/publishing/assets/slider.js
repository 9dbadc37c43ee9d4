// A slider without a kernel: each setting of the controls has a picture, fetched when it is shown.
// A deck may repeat a slider on a second slide, and every copy then moves with it.
document.addEventListener("input", ({ target }) => {
  const moved = target.closest(".slider");
  if (!moved) return;
  const source = moved.querySelector("script").textContent;
  const { names, labels, frames, start, alt } = (moved.parsed ??= JSON.parse(source));
  const controlsOf = (slider) => [...slider.querySelectorAll("input, select")];
  const places = controlsOf(moved).map((each) => +(each.type === "checkbox" ? each.checked : each.value));
  const frame = places.reduce((sum, place, i) => sum * labels[i].length + place, 0);
  const [address, titles, printed] = frames[frame];
  const setting = names.map((name, i) => `${name}: ${labels[i][places[i]]}`);

  for (const slider of document.querySelectorAll(".slider")) {
    if (slider !== moved && slider.querySelector("script").textContent !== source) continue;
    controlsOf(slider).forEach((control, i) => {
      control[control.type === "checkbox" ? "checked" : "value"] = places[i];
      if (control.type !== "range") return;
      control.setAttribute("aria-valuetext", labels[i][places[i]]);
      control.nextElementSibling.textContent = labels[i][places[i]];
    });
    const picture = slider.querySelector("img");
    // Frames can differ in size, and the controls must not jump from under the pointer.
    picture.style.aspectRatio = `${picture.getAttribute("width")} / ${picture.getAttribute("height")}`;
    picture.src = address;
    picture.alt = frame === start ? alt : `The figure at ${setting.join(", ")}. ${titles}`;
    slider.querySelector("pre")?.replaceChildren(printed);
  }
});
