// The boxes and buttons for what can be done to one thing. A button with options unfolds them under itself.

// Gives a box its text, but leaves alone what is being typed in it.
function shows(box, { value, oldValue }) {
  if (value !== oldValue || box !== document.activeElement) box.value = box.dataset.shown = value;
}

export default {
  template: `
    <div class="deeds">
      <label v-for="{ label, text } in boxes" :key="subject + label" class="box">
        <span>{{ label }}</span>
        <textarea v-if="label === 'Note'" v-shows="text" rows="2" @change="act(label, $event.target.value)"
                  @keydown.enter.exact.prevent="leave" @keydown.esc="restore" />
        <input v-else v-shows="text" type="text" autocomplete="off" :list="label === 'Purpose' ? 'purposes' : null"
               :placeholder="label === 'Name' ? unnamed : null" @change="act(label, $event.target.value)"
               @keydown.enter.prevent="leave" @keydown.esc="restore" />
      </label>
      <template v-for="{ label, icon, key, options } in buttons" :key="key || label">
        <button :aria-expanded="options ? open === label : null" :aria-keyshortcuts="key || null"
                :title="key ? label + ' (' + key + ')' : null" :class="{ long: label.length > 16 }"
                @click="options ? (open = open === label ? null : label) : act(label, '')">
          <q-icon :name="icon" /><span>{{ label }}</span><q-icon v-if="options" name="expand_more" />
        </button>
        <div v-if="options && open === label" class="chips" role="group" :aria-label="label">
          <button v-for="[value, title] in options" @click="pick($event, label, value)">{{ title }}</button>
        </div>
      </template>
    </div>`,
  props: { subject: String, unnamed: String, actions: Array },
  emits: ["act", "leave"],
  directives: { shows },
  data: () => ({ open: null }),
  computed: {
    boxes() { return this.actions.filter((action) => action.text !== null); },
    buttons() { return this.actions.filter((action) => action.text === null); },
  },
  watch: {
    subject() { this.open = null; },
  },
  beforeUpdate() { this.hadFocus = this.$el.contains(document.activeElement); },
  updated() { if (this.hadFocus && document.activeElement === document.body) this.$emit("leave"); },
  methods: {
    act(label, value) { this.$emit("act", { id: this.subject ?? null, label, value }); },
    pick(event, label, value) {
      event.target.parentElement.previousElementSibling.focus();
      this.open = null;
      this.act(label, value);
    },
    // Leaving a box is what sends its text.
    leave({ target, isComposing }) { if (!isComposing) target.blur(), this.$emit("leave"); },
    restore(event) {
      event.target.value = event.target.dataset.shown;
      this.leave(event);
    },
    async focus() {
      await this.$nextTick();
      const first = this.$el.querySelector("input, button");
      first?.focus();
      first?.select?.();
    },
  },
};
