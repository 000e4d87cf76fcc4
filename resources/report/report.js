
const tip = document.getElementById("tip");

// In a chart the nearest point answers, so that nobody has to hit a dot.
function pointedAt(event) {
  const chart = event.target.closest("svg.chart");
  if (!chart) return event.target.closest("[data-tip]");
  let nearest = null;
  let least = 40;
  for (const dot of chart.querySelectorAll("[data-tip]")) {
    const box = dot.getBoundingClientRect();
    const distance = Math.hypot(box.x + box.width / 2 - event.clientX, box.y + box.height / 2 - event.clientY);
    if (distance < least) [nearest, least] = [dot, distance];
  }
  return nearest;
}

document.addEventListener("mousemove", (event) => {
  const target = event.target instanceof Element ? pointedAt(event) : null;
  tip.hidden = !target;
  if (!target) return;
  tip.textContent = target.dataset.tip;
  tip.style.left = Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)) + "px";
  tip.style.top = Math.max(0, Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 4)) + "px";
});

// Paper cannot be unfolded.
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach(part => { part.open = true; }));

document.addEventListener("click", (event) => {
  const entry = event.target.closest?.(".key [data-colour]");
  for (const part of entry?.closest("figure").querySelectorAll(`[data-colour="${entry.dataset.colour}"]`) ?? []) part.classList.toggle("off");
});
