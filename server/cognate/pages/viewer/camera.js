// Moves the view. While a large network moves, its last picture is stretched, not painted again.

const FRAME_BUDGET_MS = 12;
const SETTLE_MS = 120;
const picture = { canvas: document.createElement("canvas"), view: null, cost: 0 };
const frame = { requested: false, stale: true, settling: 0 };

function requestFrame() {
  if (frame.requested) return;
  frame.requested = true;
  requestAnimationFrame(() => {
    frame.requested = false;
    if (!canvas.width || !canvas.height) return;
    if (frame.stale) takePicture();
    else showPicture();
    paintPointer();
  });
}

function repaint() {
  frame.stale = true;
  requestFrame();
}

function takePicture() {
  const start = performance.now();
  paint();
  [picture.canvas.width, picture.canvas.height] = [canvas.width, canvas.height];
  picture.canvas.getContext("2d").drawImage(canvas, 0, 0);
  Object.assign(picture, { view: { ...view }, cost: performance.now() - start });
  frame.stale = false;
}

function showPicture() {
  const growth = view.scale / picture.view.scale;
  const [width, height] = [view.width * growth, view.height * growth];
  const [left, top] = [screenX(picture.view) - width / 2, screenY(picture.view) - height / 2];
  clearCanvas();
  pen.drawImage(picture.canvas, left, top, width, height);
}

function moved() {
  clearTimeout(frame.settling);
  if (picture.cost < FRAME_BUDGET_MS) return repaint();
  frame.settling = setTimeout(repaint, SETTLE_MS);
  requestFrame();
}

function pan(right, down) {
  view.x -= right / view.scale;
  view.y -= down / view.scale;
  moved();
}

function zoom(factor, left = view.width / 2, top = view.height / 2) {
  const [right, down] = [left - view.width / 2, top - view.height / 2];
  pan(-right, -down);
  view.scale = Math.min(Math.max(view.scale * factor, 0.2), 200);
  pan(right, down);
}

function fit(shown) {
  if (!shown.length) return;
  const extent = (axis) =>
    [Math.min, Math.max].map((pick) => shown.reduce((end, n) => pick(end, n[axis]), shown[0][axis]));
  const [[left, right], [top, bottom]] = [extent("x"), extent("y")];
  const scale = Math.min((view.width - 130) / (right - left + 1), (view.height - 70) / (bottom - top + 1));
  Object.assign(view, { x: (left + right) / 2, y: (top + bottom) / 2 });
  view.scale = Math.max(0.2, Math.min(scale, 75));
  repaint();
}

function resize() {
  [view.width, view.height] = [canvas.clientWidth, canvas.clientHeight];
  canvas.width = Math.round(view.width * devicePixelRatio);
  canvas.height = Math.round(view.height * devicePixelRatio);
  repaint();
}

function nodeAt(left, top) {
  let [nearest, least] = [null, 4];
  for (const node of nodes) {
    const gap = Math.hypot(screenX(node) - left, screenY(node) - top) - radiusOf(node);
    if (gap < least) [nearest, least] = [node, gap];
  }
  return nearest;
}
