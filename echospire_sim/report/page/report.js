// Shows one setting at a time. A part is parsed when its setting is picked, and a chart is drawn as it nears the screen.

const readJson = (id) => JSON.parse(document.getElementById(id).textContent);
const all = (selector) => [...document.querySelectorAll(selector)];

const index = readJson("index");
const pickers = all("#picker select");
const tables = all("[data-table]").map((host) => new Table(host, index.tables[host.dataset.table]));
const charts = new Map();
const undrawn = new Map();
const NARROW = matchMedia("(max-width: 740px)");
const PLOT_OPTIONS = { responsive: true, displaylogo: false, modeBarButtons: [["toImage"]] };

const nearScreen = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => draw(entry.target)),
  { rootMargin: "300px 0px" },
);

async function draw(host) {
  const chart = undrawn.get(host);
  if (!undrawn.delete(host)) return;
  nearScreen.unobserve(host);
  await Plotly.newPlot(host, chart.data, chart.layout, PLOT_OPTIONS);
  host.ariaBusy = String(undrawn.has(host));
}

function showSetting(number) {
  const setting = index.settings[number];
  const parts = setting.parts.map((part) => readJson(`part-${part}`));
  const named = (kind, name) => parts.map((part) => part[kind][name]).find((found) => found !== undefined);
  for (const picker of pickers) picker.value = setting.labels[picker.name];
  // This markup was escaped when the report was written.
  for (const host of all("[data-html]")) host.innerHTML = named("html", host.dataset.html);
  for (const table of tables) table.show(named("tables", table.host.dataset.table));
  for (const host of all("[data-chart]")) charts.set(host, named("charts", host.dataset.chart));
  fitCharts();
}

function fitCharts() {
  for (const [host, wide] of charts) {
    const chart = NARROW.matches ? { ...wide, ...wide.narrow } : wide;
    // One that has no narrow form scrolls.
    host.style.minWidth = wide.narrow ? `${chart.least_width ?? 0}px` : "";
    // Its room is kept, so that the page does not jump when it is drawn.
    host.style.height = `${chart.layout.height}px`;
    host.ariaBusy = "true";
    undrawn.set(host, chart);
    nearScreen.observe(host);
  }
}

// Not every combination need have been played, so the picker that changed outweighs the others together.
function nearestSetting(changed) {
  const weight = (picker) => (picker === changed ? pickers.length : 1);
  const scores = index.settings.map(({ labels }) =>
    pickers.reduce((sum, picker) => sum + (labels[picker.name] === picker.value) * weight(picker), 0),
  );
  return scores.indexOf(Math.max(...scores));
}

async function copy(button) {
  const code = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard.
    getSelection().selectAllChildren(code);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function markSection() {
  const passed = all("section").filter((section) => section.getBoundingClientRect().top < innerHeight / 3);
  const current = `#${passed.at(-1)?.id ?? "findings"}`;
  for (const link of all("nav a")) link.ariaCurrent = link.hash === current ? "true" : null;
}

for (const picker of pickers) picker.onchange = () => showSetting(nearestSetting(picker));
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-setting]")) {
    showSetting(Number(target.dataset.setting));
    document.getElementById("findings").scrollIntoView();
  }
});
addEventListener("scroll", markSection, { passive: true });
NARROW.onchange = fitCharts;
addEventListener("beforeprint", () => [...undrawn.keys()].forEach(draw));
showSetting(index.first);
markSection();
