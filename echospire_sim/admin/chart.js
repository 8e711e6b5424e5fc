// NiceGUI's own component throws if its page is left while Plotly is still loading.
export default {
  template: "<div></div>",
  props: { options: Object },
  async mounted() {
    const { Plotly } = await import("nicegui-plotly");
    const host = this.$el;
    if (!host?.isConnected) return;
    const { narrow } = this.options;
    let wasNarrow;
    this.sizes = new ResizeObserver(() => {
      if (!host.offsetParent) return;
      const isNarrow = host.parentElement.clientWidth < narrow?.below;
      if (isNarrow === wasNarrow) return Plotly.Plots.resize(host);
      wasNarrow = isNarrow;
      const { data, layout, config, least_width = 0 } = isNarrow ? { ...this.options, ...narrow } : this.options;
      Object.assign(host.style, { height: `${layout.height}px`, minWidth: `${least_width}px` });
      // Plotly writes into what it is given.
      Plotly.newPlot(host, JSON.parse(JSON.stringify({ data, layout, config })));
    });
    this.sizes.observe(host.parentElement);
  },
  unmounted() {
    this.sizes?.disconnect();
  },
  methods: {
    // A chart is replaced, and never changed.
    update() {},
  },
};
