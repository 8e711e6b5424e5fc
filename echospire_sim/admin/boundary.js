// Vue renders a component again with its parent, unless it has no slots and its props are the same.
export default {
  inheritAttrs: false,
  setup(_, { slots }) {
    const Child = () => slots.default()[0];
    return () => Vue.h(Child);
  },
};
