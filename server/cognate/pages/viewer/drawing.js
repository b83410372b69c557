// Paints the network on the canvas. Labels go to the largest nodes first, and never overlap.

const canvas = byId("canvas");
const pen = canvas.getContext("2d");
const view = { x: 0, y: 0, scale: 1, width: 0, height: 0 };
const theme = {};
const LABEL_CELL = 7;
const MOST_LABELS = 220;
const LONGEST_LABEL = 34;

const screenX = (point) => (point.x - view.x) * view.scale + view.width / 2;
const screenY = (point) => (point.y - view.y) * view.scale + view.height / 2;
const radiusOf = (node) => Math.min(Math.max(view.scale * 0.24, 1.9), 7.5) * (0.5 + node.weight);
const isLit = (node) => !state.lit || state.lit.has(node);
const inView = ({ left, top }) =>
  left > -20 && top > -20 && left < view.width + 20 && top < view.height + 20;

function readTheme() {
  const probe = document.body.appendChild(document.createElement("i"));
  const colourOf = (name) => getComputedStyle(Object.assign(probe, { className: name })).color;
  const { color, backgroundColor, fontFamily } = getComputedStyle(document.body);
  Object.assign(theme, { ink: color, paper: backgroundColor, fontFamily, muted: colourOf("muted") });
  theme.colours = Array.from({ length: COLOURS }, (_, index) => colourOf(`colour-${index}`));
  probe.remove();
}

function clearCanvas() {
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, view.width, view.height);
}

function paint() {
  clearCanvas();
  for (const node of nodes) [node.left, node.top] = [screenX(node), screenY(node)];
  const visible = ranked.filter(inView);
  const close = state.selected?.edges ?? [];
  if (network.regions) paintRegions();
  const shown = edges.filter((edge) => inView(edge.source) || inView(edge.target));
  const strength = Math.min(0.7, 16 / Math.sqrt(shown.length + 1)) * (state.lit ? 0.4 : 1);
  const isDetailed = !state.lit && (view.scale > 28 || shown.length < 150);
  paintEdges(shown, strength, 1, isDetailed);
  paintEdges(close, 0.9, 1.5, true);
  paintNodes(visible.filter((node) => !isLit(node)), 0.2);
  paintNodes(visible.filter(isLit), 1);
  paintLabels(visible, isDetailed ? [...close, ...shown] : close);
}

function paintRegions() {
  pen.globalAlpha = state.lit ? 0.04 : 0.09;
  for (const group of groups) {
    pen.fillStyle = theme.colours[group.colour];
    pen.beginPath();
    pen.arc(screenX(group), screenY(group), group.radius * view.scale, 0, 2 * Math.PI);
    pen.fill();
  }
}

function paintEdges(shown, strength, width, withArrows) {
  pen.lineWidth = width;
  for (const { source, target } of shown) {
    const [dx, dy] = [target.left - source.left, target.top - source.top];
    const length = Math.hypot(dx, dy);
    if (length < 5) continue; // Its two nodes hide it.
    const far = width === 1 && length > 9 * view.scale;
    pen.globalAlpha = far ? strength * 0.3 : strength;
    pen.strokeStyle = pen.fillStyle = theme.colours[source.colour];
    pen.beginPath();
    pen.moveTo(source.left, source.top);
    pen.lineTo(target.left, target.top);
    pen.stroke();
    if (withArrows && network.directed && length > 24) {
      const [x, y, back] = [dx / length, dy / length, radiusOf(target) + 2];
      const corner = (along, across) =>
        pen.lineTo(target.left - x * along - y * across, target.top - y * along + x * across);
      pen.beginPath();
      corner(back, 0);
      corner(back + 8, 3);
      corner(back + 8, -3);
      pen.fill();
    }
  }
}

function paintNodes(shown, opacity) {
  pen.globalAlpha = opacity;
  for (const node of shown.toReversed()) {
    const [{ left, top, shape }, radius] = [node, radiusOf(node)];
    const colour = theme.colours[node.colour];
    pen.beginPath();
    if (shape === "square") pen.rect(left - radius * 0.9, top - radius * 0.9, radius * 1.8, radius * 1.8);
    else if (shape === "diamond") {
      for (const [x, y] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) {
        pen.lineTo(left + x * radius * 1.25, top + y * radius * 1.25);
      }
    } else pen.arc(left, top, radius, 0, 2 * Math.PI);
    pen.fillStyle = shape === "ring" ? theme.paper : colour;
    pen.fill();
    if (shape === "ring") {
      [pen.strokeStyle, pen.lineWidth] = [colour, Math.max(1, radius * 0.35)];
      pen.stroke();
    }
  }
}

/** Rings the selected and hovered nodes, and gives the hovered one its whole label. */
function paintPointer() {
  pen.globalAlpha = 1;
  for (const node of [state.selected, state.hovered].filter(Boolean)) {
    [pen.strokeStyle, pen.lineWidth] = [theme.ink, 1.5];
    pen.beginPath();
    pen.arc(screenX(node), screenY(node), radiusOf(node) * 1.2 + 3, 0, 2 * Math.PI);
    pen.stroke();
  }
  const node = state.hovered;
  if (!node) return;
  setFont("600 12px");
  const width = pen.measureText(node.label).width + 14;
  const left = Math.max(0, Math.min(screenX(node) - width / 2, view.width - width));
  const top = screenY(node) - radiusOf(node) * 1.2 - 30;
  pen.fillStyle = theme.ink;
  pen.beginPath();
  pen.roundRect(left, top, width, 22, 5);
  pen.fill();
  pen.fillStyle = theme.paper;
  pen.fillText(node.label, left + width / 2, top + 12);
}

function setFont(font) {
  pen.font = `${font} ${theme.fontFamily}`;
  [pen.textAlign, pen.textBaseline, pen.lineJoin] = ["center", "middle", "round"];
}

function paintLabels(visible, labelledEdges) {
  const taken = new Set();
  const cells = (left, top, halfWidth, halfHeight) => {
    const found = [];
    const cell = (pixels) => Math.round(pixels / LABEL_CELL);
    for (let x = cell(left - halfWidth); x <= cell(left + halfWidth); x++) {
      for (let y = cell(top - halfHeight); y <= cell(top + halfHeight); y++) found.push(x * 4096 + y);
    }
    return found;
  };
  /** Writes at the first of `tops` that is free, and says whether any was. */
  const write = (whole, wanted, tops, colour) => {
    const text = whole.length > LONGEST_LABEL ? `${whole.slice(0, LONGEST_LABEL - 1)}…` : whole;
    const half = pen.measureText(text).width / 2 + 3;
    const isInside = wanted > 0 && wanted < view.width;
    const left = isInside ? Math.min(Math.max(wanted, half), view.width - half) : wanted;
    const top = tops.find((y) => !cells(left, y, half, 5).some((cell) => taken.has(cell)));
    if (top === undefined) return false;
    for (const cell of cells(left, top, half, 5)) taken.add(cell);
    [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [theme.paper, colour, 3.5];
    pen.strokeText(text, left, top);
    pen.fillText(text, left, top);
    return true;
  };
  pen.globalAlpha = 1;
  if (network.regions && !state.selected) {
    setFont("600 13px");
    for (const group of groups) {
      const [reach, top] = [group.radius * view.scale, screenY(group)];
      if (reach < 18 || !group.members.some(isLit)) continue;
      write(group.name, screenX(group), [view.scale < 16 ? top : top - reach], theme.colours[group.colour]);
    }
  }
  const crowded = view.scale < 16 && !state.lit;
  const candidates = visible.filter(isLit);
  if (state.selected) candidates.unshift(state.selected);
  const room = crowded ? (network.regions ? 0 : 60) : MOST_LABELS;
  if (!crowded) {
    for (const node of candidates) {
      const reach = Math.max(0, radiusOf(node) - 4);
      for (const cell of cells(node.left, node.top, reach, reach)) taken.add(cell);
    }
  }
  for (const node of [...new Set(candidates)].slice(0, room)) {
    setFont(node === state.selected || node.weight > 0.6 ? "600 12px" : "12px");
    const offset = radiusOf(node) + (node === state.selected ? 15 : 10);
    const tops = [offset, -offset, offset + 6, -offset - 6].map((shift) => node.top + shift);
    write(node.label, node.left, tops, theme.ink);
  }
  setFont("italic 11px");
  const pairs = new Set();
  for (const { source, target, label } of labelledEdges.slice(0, 4 * MOST_LABELS)) {
    const [dx, dy] = [target.left - source.left, target.top - source.top];
    const pair = [source.id, target.id].sort().join("\n");
    if (!label || Math.hypot(dx, dy) < 48 || pairs.has(pair)) continue;
    pairs.add(pair);
    [0.5, 0.65, 0.35].some((t) => write(label, source.left + dx * t, [source.top + dy * t], theme.muted));
  }
}
