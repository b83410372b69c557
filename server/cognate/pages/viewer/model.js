// The network with its nodes joined up, and what the reader has picked out of it.
"use strict";

const COLOURS = 10;
const byId = (id) => document.getElementById(id);
const { network, positions } = JSON.parse(byId("data").textContent);
const { nodes, edges } = network;
const nodeById = new Map(nodes.map((node) => [node.id, node]));
const largest = nodes.reduce((most, node) => Math.max(most, node.size), 0) || 1;

nodes.forEach((node, index) => {
  [node.x, node.y] = positions[index];
  node.weight = Math.sqrt(Math.max(node.size, 0) / largest);
  node.shape = Object.hasOwn(network.shapes, node.kind) ? network.shapes[node.kind] : "circle";
  node.edges = [];
});
for (const edge of edges) {
  edge.source = nodeById.get(edge.source);
  edge.target = nodeById.get(edge.target);
  edge.source.edges.push(edge);
  if (edge.target !== edge.source) edge.target.edges.push(edge);
}

const ranked = nodes.toSorted((a, b) => b.size - a.size);
const groups = [...Map.groupBy(nodes, (node) => node.group)]
  .sort((a, b) => (network.regions ? b[1].length - a[1].length : 0))
  .map(([name, members], index) => {
    const colour = index % COLOURS;
    for (const node of members) node.colour = colour;
    const mean = (axis) => members.reduce((sum, node) => sum + node[axis], 0) / members.length;
    const [x, y] = [mean("x"), mean("y")];
    const radius = members.reduce((far, n) => Math.max(far, Math.hypot(n.x - x, n.y - y)), 0) + 0.7;
    return { name, members, colour, x, y, radius };
  });

/** `lit` holds the nodes drawn in full while the others fade; null lights them all. */
const state = { selected: null, hovered: null, lit: null };

const otherEnd = (edge, node) => (edge.source === node ? edge.target : edge.source);
const neighbourhood = (node) => new Set([node, ...node.edges.map((edge) => otherEnd(edge, node))]);

/** Nodes that hold every word of the query: exact labels, then prefixes, then the rest, by size. */
function search(query) {
  const wanted = query.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const closeness = ({ label }) =>
    (label.toLowerCase() === wanted) + label.toLowerCase().startsWith(wanted) +
    label.toLowerCase().includes(wanted);
  return ranked
    .filter((node) => words.every((word) => `${node.label} ${node.id}`.toLowerCase().includes(word)))
    .sort((a, b) => closeness(b) - closeness(a));
}
