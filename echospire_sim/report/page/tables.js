"use strict";
// Sortable, filterable tables. Every value goes in as a text node, never as markup.

const MISSING = "–";
const FEWEST_ROWS_TO_FILTER = 13;

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const span = (className, ...children) => element("span", { className }, ...children);

// As `rounded` in wording.py. A value comes with six decimals, so in millionths its halves are exact.
function rounded(value, digits = 1, scale = 1) {
  const steps = Math.round((Math.round(Math.abs(value) * 1e6) * scale) / 10 ** (6 - digits));
  return `${value < 0 && steps ? "−" : ""}${(steps / 10 ** digits).toFixed(digits)}`;
}

const percent = (value) => (value > 0 && value < 0.0005 ? "<0.1%" : `${rounded(value, 1, 100)}%`);
const points = (value) => `${value > -0.0005 ? "+" : ""}${rounded(value, 1, 100)}`;

function placed(className, from, to = from) {
  const node = span(className);
  Object.assign(node.style, { left: `${100 * from}%`, width: to === from ? "" : `${100 * (to - from)}%` });
  return node;
}

// `place` turns a value into a fraction of the bar's width.
function estimate(value, row, write, place, hollow) {
  const at = (number) => Math.min(1, Math.max(0, place(number)));
  const dot = placed(hollow ? "dot hollow" : "dot", at(value));
  const bar = span("bar", placed("zero", at(0)), placed("range", at(row.low), at(row.high)), dot);
  const range = element("small", {}, `${write(row.low).replace("%", "")} to ${write(row.high)}`);
  return span("estimate", bar, span("figures", element("b", {}, write(value)), range));
}

// `reach` is the largest size in the column, which sets the scale of its bars.
const FORMATS = {
  text: (value) => value,
  count: (value) => value.toLocaleString("en"),
  tenths: (value) => rounded(value),
  percent,
  aside: percent,
  points,
  effect: (value, row, reach) =>
    estimate(value, row, points, (number) => 0.5 + number / (3 * reach), row.low <= 0 && row.high >= 0),
  rate: (value, row, reach) => estimate(value, row, percent, (number) => number / Math.min(1, 1.5 * reach), false),
  count_range: (value, row, reach) => estimate(value, row, FORMATS.count, (number) => number / (1.6 * reach), false),
  meter: (value, row, reach) => span("estimate", span("meter", placed("fill", 0, value / reach)), span("amount", rounded(value, 2))),
  command: (value) =>
    span("command", element("code", {}, value), withData(element("button", { type: "button" }, "Copy"), "copy")),
};

function withData(node, name) {
  node.dataset[name] = "";
  return node;
}

// Its order and filters outlast a change of setting, so that one card can be followed across variants.
class Table {
  constructor(host, spec) {
    Object.assign(this, { host, spec, order: spec.order, descending: true, search: "", chosen: {}, whole: false });
  }

  show(lists) {
    const { keys, columns, empty } = this.spec;
    this.rows = lists.map((list) => Object.fromEntries(keys.map((key, place) => [key, list[place]])));
    if (!this.rows.length) return this.host.replaceChildren(element("p", { className: "empty" }, empty));
    const reach = (key) => this.rows.reduce((most, row) => Math.max(most, Math.abs(row[key]) || 0), 0) || 1;
    this.reaches = columns.map(({ key }) => reach(key));
    this.headings = columns.map((column) => this.heading(column));
    this.body = element("tbody");
    this.foot = element("div", { className: "foot" });
    const table = element("table", {}, element("thead", {}, element("tr", {}, ...this.headings)), this.body);
    const filtered = this.search || Object.values(this.chosen).some(Boolean);
    const tools = filtered || this.rows.length >= FEWEST_ROWS_TO_FILTER || this.spec.facets.length > 1 ? [this.tools()] : [];
    this.host.replaceChildren(...tools, element("div", { className: "scrolls" }, table), this.foot);
    this.fill();
  }

  heading({ key, title, format, hint }) {
    const onclick = () => {
      this.descending = this.order === key ? !this.descending : format !== "text";
      this.order = key;
      this.fill();
    };
    const button = element("button", { type: "button", title: hint, onclick }, title);
    return element("th", { scope: "col", className: `as-${format}` }, button);
  }

  tools() {
    const search = element("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter", value: this.search });
    search.oninput = () => {
      this.search = search.value;
      this.fill();
    };
    return element("div", { className: "tools" }, search, ...this.spec.facets.map((key) => this.facet(key)));
  }

  facet(key) {
    const values = [...new Set([...this.rows.map((row) => row[key]), this.chosen[key]])].filter(Boolean).sort();
    const options = values.map((value) => new Option(value, value));
    const select = element("select", { name: key, ariaLabel: key }, new Option(`Any ${key}`, ""), ...options);
    select.value = this.chosen[key] ?? "";
    select.onchange = () => {
      this.chosen[key] = select.value;
      this.fill();
    };
    return select;
  }

  matching() {
    const words = this.search.toLowerCase().replaceAll("_", " ").split(/\s+/);
    return this.rows.filter((row) => {
      const text = Object.values(row).filter((value) => typeof value === "string").join(" ").toLowerCase();
      const chosen = Object.entries(this.chosen).every(([key, value]) => !value || row[key] === value);
      return chosen && words.every((word) => text.includes(word));
    });
  }

  // A missing figure comes last in either direction.
  compare(a, b) {
    if (a === null || b === null) return (a === null) - (b === null);
    const ascending = typeof a === "string" ? a.localeCompare(b, "en", { numeric: true }) : a - b;
    return this.descending ? -ascending : ascending;
  }

  fill() {
    const rows = this.matching();
    if (this.order) rows.sort((a, b) => this.compare(a[this.order], b[this.order]));
    const shown = this.whole ? rows : rows.slice(0, this.spec.first_rows);
    this.body.replaceChildren(...shown.map((row) => this.line(row)));
    this.spec.columns.forEach(({ key }, place) => {
      this.headings[place].ariaSort = key !== this.order ? null : this.descending ? "descending" : "ascending";
    });
    const onclick = () => {
      this.whole = !this.whole;
      this.fill();
      if (!this.whole) this.host.scrollIntoView({ block: "nearest" });
    };
    const toggle = element("button", { type: "button", onclick }, this.whole ? "Show fewer" : `Show all ${rows.length}`);
    this.foot.replaceChildren(...(rows.length > this.spec.first_rows ? [toggle] : rows.length ? [] : ["Nothing matches."]));
  }

  line(row) {
    const cells = this.spec.columns.map(({ key, format }, place) => {
      const value = row[key] === null ? MISSING : FORMATS[format](row[key], row, this.reaches[place]);
      return element("td", { className: `as-${format}` }, value);
    });
    if (this.spec.facets.length) cells[0].append(element("small", {}, this.spec.facets.map((key) => row[key]).join(" · ")));
    return element("tr", {}, ...cells);
  }
}
