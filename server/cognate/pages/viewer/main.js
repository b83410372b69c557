// Wires the pointer, the keyboard and the theme to the view.

const KEYS = {
  ArrowLeft: () => pan(60, 0),
  ArrowRight: () => pan(-60, 0),
  ArrowUp: () => pan(0, 60),
  ArrowDown: () => pan(0, -60),
  "+": () => zoom(1.4),
  "=": () => zoom(1.4),
  "-": () => zoom(1 / 1.4),
};
const READABLE_AT_ONCE = 150;
let drag = null;

function hover(node) {
  if (node === state.hovered) return;
  state.hovered = node;
  canvas.classList.toggle("pointing", node !== null);
  requestFrame();
}

canvas.onpointerdown = (event) => {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  drag = { left: event.offsetX, top: event.offsetY, travel: 0 };
};
canvas.onpointermove = ({ offsetX: left, offsetY: top }) => {
  if (!drag) return hover(nodeAt(left, top));
  pan(left - drag.left, top - drag.top);
  drag = { left, top, travel: drag.travel + Math.hypot(left - drag.left, top - drag.top) };
};
canvas.onpointerup = (event) => {
  if (drag?.travel < 4) {
    select(nodeAt(event.offsetX, event.offsetY));
    openInEditor(state.selected?.location);
  }
  drag = null;
};
canvas.onpointercancel = () => (drag = null);
canvas.onpointerleave = () => hover(null);
canvas.onkeydown = (event) => KEYS[event.key]?.();
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), event.offsetX, event.offsetY);
}, { passive: false });

byId("zoom-in").onclick = KEYS["+"];
byId("zoom-out").onclick = KEYS["-"];
byId("fit").onclick = () => fit(nodes);
byId("search").oninput = (event) => showMatches(event.target.value);
byId("search").onkeydown = (event) => {
  if (event.key === "Enter") byId("results").querySelector("button")?.click();
};
document.onkeydown = (event) => {
  if (event.key === "Escape") select(null);
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  }
};

function followTheme() {
  readTheme();
  repaint();
}
matchMedia("(prefers-color-scheme: dark)").onchange = followTheme;
for (const themed of [document.documentElement, document.body]) {
  new MutationObserver(followTheme).observe(themed, { attributes: true });
}

// A webview has no size until it is shown, so the first view waits for one.
let opened = false;
new ResizeObserver(() => {
  resize();
  if (opened || !view.width) return;
  opened = true;
  const focus = nodeById.get(network.focus);
  if (focus && nodes.length > READABLE_AT_ONCE) return visit(focus);
  light(null, focus);
  fit(nodes);
}).observe(canvas);

const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
byId("counts").textContent = `${counted(nodes.length, "node")} · ${counted(edges.length, "edge")}`;
byId("empty").hidden = nodes.length > 0;
readTheme();
showLegend();
