// NiceGUI's own component throws if its page is left while Plotly is still loading.
export default {
  template: "<div></div>",
  props: { options: Object },
  async mounted() {
    const { Plotly } = await import("nicegui-plotly");
    const host = this.$el;
    if (!host?.isConnected) return;
    const { narrow } = this.options;
    let isWanted, drawn;
    const fit = () => {
      const width = host.parentElement.clientWidth;
      if (!host.offsetParent || width === drawn?.width) return;
      const isNarrow = width < narrow?.below;
      const { data, layout, config, least_width = 0 } = isNarrow ? { ...this.options, ...narrow } : this.options;
      // Its room is kept, so that the page does not jump when it is drawn.
      Object.assign(host.style, { height: `${layout.height}px`, minWidth: `${least_width}px` });
      if (!isWanted) return;
      if (isNarrow === drawn?.isNarrow) Plotly.Plots.resize(host);
      // Plotly writes into what it is given.
      else Plotly.newPlot(host, JSON.parse(JSON.stringify({ data, layout, config })));
      drawn = { width, isNarrow };
    };
    // Drawing is slow, so it waits until the chart nears the screen or is to be printed.
    this.want = () => {
      isWanted = true;
      fit();
    };
    const onNearing = (entries) => entries.some((entry) => entry.isIntersecting) && this.want();
    this.observers = [new ResizeObserver(fit), new IntersectionObserver(onNearing, { rootMargin: "100px 0px" })];
    for (const observer of this.observers) observer.observe(host.parentElement);
    addEventListener("beforeprint", this.want);
  },
  beforeUnmount() {
    this.observers?.forEach((observer) => observer.disconnect());
    removeEventListener("beforeprint", this.want);
  },
  methods: {
    // A chart is replaced, and never changed.
    update() {},
  },
};
