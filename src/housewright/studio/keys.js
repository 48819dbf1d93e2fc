// Tells of each key that is pressed anywhere on the page, unless the control that has the focus needs it.
const TAKES_ALL = "input:not([type=checkbox]), .q-field, .q-menu, .q-dialog";
const TAKES_SPACE_AND_ENTER = "a, button, [role=checkbox]";

export default {
  template: `<span hidden />`,
  props: { taken: Array }, // those that the browser is not to act on as well
  emits: ["press"],
  mounted() { addEventListener("keydown", this.heard); },
  unmounted() { removeEventListener("keydown", this.heard); },
  methods: {
    heard(event) {
      const key = event.key?.toLowerCase();
      if (!key || key === "shift" || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target.closest(TAKES_ALL)) return;
      if ([" ", "enter"].includes(key) && event.target.closest(TAKES_SPACE_AND_ENTER)) return;
      if (this.taken.includes(key)) event.preventDefault();
      this.$emit("press", key);
    },
  },
};
