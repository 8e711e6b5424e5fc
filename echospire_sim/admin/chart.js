// NiceGUI's own component throws if its page is left while Plotly is still loading.
export default {
  template: "<div></div>",
  props: { options: Object },
  async mounted() {
    const { Plotly } = await import("nicegui-plotly");
    const host = this.$el;
    if (!host?.isConnected) return;
    Plotly.newPlot(host, this.options);
    this.sizes = new ResizeObserver(() => host.offsetParent && Plotly.Plots.resize(host));
    this.sizes.observe(host);
  },
  unmounted() {
    this.sizes?.disconnect();
  },
  methods: {
    // A chart is replaced, and never changed.
    update() {},
  },
};
