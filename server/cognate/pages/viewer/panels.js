// The side bar: search results, the selected node and the legend. Outside text is only ever text.

const editor = typeof acquireVsCodeApi === "function" ? acquireVsCodeApi() : null;
const MOST_ROWS = 200;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function row(mark, text, note, onclick) {
  const parts = [element("i", `mark ${mark}`), element("span", "", text), element("span", "note", note)];
  return Object.assign(element("button", "row", ...parts), { onclick });
}

function nodeRow(node, note) {
  const button = row(`${node.shape} colour-${node.colour}`, node.label, note, () => visit(node));
  return Object.assign(button, { title: node.group });
}

function show(id, children) {
  byId(id).hidden = !children.length;
  byId(id).replaceChildren(...children);
  byId(id).scrollTop = 0;
}

function openInEditor(location) {
  if (!location?.path && !location?.url) return;
  const whole = { path: "", line: 0, column: 0, url: "", ...location };
  editor?.postMessage({ type: "open", location: whole });
}

/** A link to a file or web page, or "" when there is neither. */
function link(location) {
  const web = /^https?:\/\//.test(location?.url ?? "");
  if (!location?.path && !web) return "";
  const parts = location.path?.split(/[\\/]/).filter(Boolean);
  const anchor = element("a", "", parts?.at(-1) ?? location.url.split("/")[2]);
  if (editor) {
    anchor.tabIndex = 0;
    anchor.onclick = () => openInEditor(location);
    anchor.onkeydown = (event) => event.key === "Enter" && anchor.click();
  } else {
    const file = () => `file:///${parts.map(encodeURIComponent).join("/").replace(/^(\w)%3A/, "$1:")}`;
    Object.assign(anchor, { href: web ? location.url : file(), target: "_blank", rel: "noopener" });
  }
  return Object.assign(anchor, { title: location.path ?? location.url });
}

const more = (count) =>
  count > MOST_ROWS ? [element("p", "muted", `and ${(count - MOST_ROWS).toLocaleString()} more`)] : [];

function light(lit, selected = null) {
  Object.assign(state, { lit, selected });
  byId("legend").querySelector("[aria-pressed=true]")?.removeAttribute("aria-pressed");
  show("results", []);
  show("details", selected ? describe(selected) : []);
  repaint();
}

function select(node) {
  byId("search").value = "";
  light(node && neighbourhood(node), node);
}

/** Selects a node and brings it into view, with the neighbours that lie near it. */
function visit(node) {
  select(node);
  const near = [...state.lit].filter((other) => Math.hypot(other.x - node.x, other.y - node.y) < 14);
  fit(near.flatMap(({ x, y }) => [{ x, y }, { x: (3 * node.x - x) / 2, y: (3 * node.y - y) / 2 }]));
}

function describe(node) {
  const strongest = node.edges.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_ROWS);
  return [
    element("h2", "", node.label),
    element("p", "muted", `${node.kind} · ${node.group}`),
    element("p", "", node.detail),
    element("p", "", link(node.location)),
    ...strongest.flatMap((edge) => {
      const note = !network.directed ? edge.label
        : edge.source === node ? `${edge.label} →` : `← ${edge.label}`;
      const evidence = edge.detail ? [element("div", "evidence", edge.detail, " ", link(edge.location))] : [];
      return [nodeRow(otherEnd(edge, node), note), ...evidence];
    }),
    ...more(node.edges.length),
  ];
}

function showMatches(query) {
  if (!query.trim()) return light(null);
  const found = search(query);
  light(new Set(found));
  const rows = found.slice(0, MOST_ROWS).map((node) => nodeRow(node, node.group));
  show("results", found.length ? [...rows, ...more(found.length)] : [element("p", "muted", "No match.")]);
}

function showLegend() {
  const kinds = new Map(nodes.map((node) => [node.kind, node.shape]));
  const key = [...Map.groupBy(kinds.keys(), (kind) => kinds.get(kind))].map(([shape, names]) =>
    element("span", "", element("i", `mark ${shape}`), names.sort().join(", ")));
  const rows = groups.map(({ name, colour, members }) => {
    const button = row(`circle colour-${colour}`, name, members.length.toLocaleString(), () => {
      if (button.ariaPressed) return light(null);
      light(new Set(members));
      button.ariaPressed = "true";
      fit(members);
    });
    return button;
  });
  show("legend", [...(key.length > 1 ? [element("div", "kinds muted", ...key)] : []), ...rows]);
}
