// On a phone, advice and the walk's sentence are fixed to the foot of the screen. The page must keep clear of them.

const docks = [...document.querySelectorAll("#advice, #teller")];

export function clearTheDock() {
  const heights = docks.map((dock) => (getComputedStyle(dock).position === "fixed" ? dock.offsetHeight : 0));
  document.documentElement.style.setProperty("--dock", `${Math.max(...heights)}px`);
}

const observer = new ResizeObserver(() => requestAnimationFrame(clearTheDock));
for (const dock of docks) observer.observe(dock);
