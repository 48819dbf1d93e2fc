// The palette: a button for each of the chief tools, the slot, and a search among the pieces and the kinds of room.
const FEW = 14; // of each kind, that are listed until all are asked for
const KINDS = { piece: "Furniture", room: "Rooms" };

export default {
  template: `
    <div class="palette">
      <div class="tools">
        <button v-for="tool in chief" @click="$emit('take', { id: tool.id })"><q-icon :name="tool.icon" />{{ tool.title }}</button>
      </div>
      <slot />
      <label class="box">
        <span>Find a piece or a room</span>
        <input v-model="sought" type="search" placeholder="such as bed or chapel" @keydown.enter.prevent="takeFirst" />
      </label>
      <div v-for="{ kind, title, tools } in found" class="chips" role="group" :aria-label="title">
        <h2>{{ title }}</h2>
        <button v-for="tool in tools.slice(0, all[kind] ? undefined : few)" :key="tool.id"
                @click="$emit('take', { id: tool.id })">{{ tool.title }}</button>
        <button v-if="tools.length > few" class="rest" :aria-expanded="!!all[kind]" @click="all[kind] = !all[kind]">
          {{ all[kind] ? "Fewer" : "All " + tools.length }}
        </button>
      </div>
      <div class="about" role="status">{{ found.length ? "" : "Nothing has that name." }}</div>
    </div>`,
  props: { tools: Array },
  emits: ["take"],
  data: () => ({ sought: "", all: {}, few: FEW }),
  computed: {
    chief() { return this.tools.filter((tool) => tool.icon); },
    // With nothing sought, those of which the building has most come first.
    found() {
      const sought = this.sought.trim().toLowerCase();
      const rank = ({ title, uses }) => (sought ? title.toLowerCase().indexOf(sought) * 100 + title.length : -uses);
      const tools = this.tools.filter((tool) => !tool.icon && tool.title.toLowerCase().includes(sought));
      tools.sort((a, b) => rank(a) - rank(b));
      const groups = Object.entries(KINDS).map(([kind, title]) => ({ kind, title, tools: tools.filter((tool) => tool.kind === kind) }));
      return groups.filter((group) => group.tools.length).sort((a, b) => (sought ? rank(a.tools[0]) - rank(b.tools[0]) : 0));
    },
  },
  methods: {
    takeFirst() { if (this.found.length) this.$emit("take", { id: this.found[0].tools[0].id }); },
    focus() { this.$nextTick(() => this.$el.querySelector("button").focus()); },
  },
};
