// A slider only chooses among figures that are on the page already.
for (const slider of document.querySelectorAll(".slider")) {
  const input = slider.querySelector("input");
  const stops = slider.querySelectorAll("[data-place]");
  const cursor = slider.parentElement.querySelector(".cursor");
  input.parentElement.hidden = false;
  input.addEventListener("input", () => {
    const chosen = stops[input.valueAsNumber];
    for (const stop of stops) stop.hidden = stop !== chosen;
    input.setAttribute("aria-valuetext", chosen.querySelector("b").textContent);
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, chosen.dataset.place);
    cursor.removeAttribute("hidden");
  });
}
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
});
