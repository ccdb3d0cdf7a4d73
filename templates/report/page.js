// Text from notes reaches the page only as text nodes. Rows are drawn a page at a time.
const PAGE = 100;
const [filter, status, list, count, more] = ["filter", "status", "list", "count", "more"].map(
  (id) => document.getElementById(id),
);
const entries = JSON.parse(document.getElementById("data").textContent);
let matches = [];

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
for (const entry of entries) {
  const { id, text, kind, file, section, date, source } = entry;
  entry.words = fold([id, text, kind, file, section, date, source?.text].join(" "));
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function command(entry) {
  if (entry.status !== "current") return ["Restore", `memoryd restore ${entry.id}`];
  if (entry.pinned) return ["Unpin", `memoryd pin --remove ${entry.id}`];
  return ["Pin", `memoryd pin ${entry.id}`];
}

function facts(entry) {
  const { source } = entry;
  const [verb, line] = command(entry);
  const rows = [
    ["Place", [entry.file, entry.section].filter(Boolean).join(" › ")],
    ["Why", entry.owner ? "your own text" : entry.reasons.join("; ")],
    ["Source", source && `${source.path}:${source.line}\n${source.text ?? "(no longer there)"}`],
    ["Left", entry.left && `${entry.left}: ${entry.left_because}`],
    ["Now", entry.replaced_by],
    ["Earlier", entry.replaces.map((version) => `${version.date}  ${version.text}`).join("\n")],
    [verb, element("code", "", line)],
  ].filter(([, value]) => value);
  const cells = rows.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
  return element("dl", "", ...cells);
}

function row(entry) {
  const badge = entry.pinned && entry.status === "current" ? "pinned" : entry.status;
  const summary = element(
    "summary",
    "",
    element("span", `badge ${entry.status}`, badge),
    element("span", "text", entry.text),
    element("span", "quiet", entry.left ?? entry.date),
  );
  return element("details", "", summary, facts(entry));
}

function showMore() {
  const shown = list.children.length;
  list.append(...matches.slice(shown, shown + PAGE).map(row));
  more.hidden = list.children.length === matches.length;
  return list.children[shown];
}

function refresh() {
  const words = fold(filter.value).split(/\s+/);
  const wanted = (entry) =>
    status.value === "gone" ? entry.status !== "current" : entry.status.startsWith(status.value);
  matches = entries.filter((entry) => wanted(entry) && words.every((w) => entry.words.includes(w)));
  count.textContent = `${matches.length.toLocaleString()} of ${entries.length.toLocaleString()}`;
  list.replaceChildren();
  showMore();
}

filter.addEventListener("input", refresh);
status.addEventListener("change", refresh);
more.addEventListener("click", () => showMore().firstChild.focus());
for (const link of document.querySelectorAll("a[href='#entries']")) {
  link.addEventListener("click", () => {
    status.value = link.dataset.status ?? "current";
    refresh();
  });
}
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== filter) {
    event.preventDefault();
    filter.focus();
  }
});
refresh();
