// The list of the building's rooms, by storey. The selected one unfolds its boxes, which are in the slot.
export default {
  template: `
    <div class="rooms">
      <form @submit.prevent="add">
        <label class="box">
          <span>Add a room to the {{ storey }}</span>
          <input v-model="purpose" type="text" list="purposes" autocomplete="off" placeholder="such as pantry" />
        </label>
        <button aria-label="Add the room" title="Add the room"><q-icon name="add" /></button>
      </form>
      <template v-for="[title, rooms] in storeys" :key="title">
        <h2>{{ title }}</h2>
        <ul :aria-label="title">
          <li v-for="{ id, number, label, detail, pinned } in rooms" :key="id" :data-id="id" :class="{ chosen: id === chosen }">
            <button class="name" :aria-expanded="id === chosen" @click="$emit('choose', { id: id === chosen ? null : id })">
              <b>{{ number }}</b><span>{{ label }} <small>{{ detail }}</small></span>
            </button>
            <button :aria-label="'Pin ' + label" title="Pin" :aria-pressed="pinned" @click="act(id, pinned ? 'Unpin' : 'Pin')">
              <q-icon name="push_pin" />
            </button>
            <button :aria-label="'Remove ' + label" title="Remove" @click="act(id, 'Remove')"><q-icon name="delete" /></button>
            <slot v-if="id === chosen" />
          </li>
        </ul>
      </template>
    </div>`,
  props: { storeys: Array, storey: String, chosen: String },
  emits: ["choose", "act", "add"],
  data: () => ({ purpose: "" }),
  watch: {
    chosen() { this.$nextTick(() => this.$el.querySelector(".chosen")?.scrollIntoView({ block: "nearest" })); },
  },
  // When the room that has the focus is removed, the one that takes its place in the list gets it.
  beforeUpdate() { this.focused = this.rows().findIndex((row) => row.contains(document.activeElement)); },
  updated() {
    if (this.focused < 0 || document.activeElement !== document.body) return;
    (this.rows()[this.focused] ?? this.rows().at(-1)).querySelector(".name").focus({ preventScroll: true });
  },
  methods: {
    rows() { return [...this.$el.querySelectorAll("li")]; },
    act(id, label) { this.$emit("act", { id, label, value: "" }); },
    add() {
      this.$emit("add", { purpose: this.purpose });
      this.purpose = "";
    },
    focus() { (this.$el.querySelector(".chosen .name") ?? this.$el.querySelector("input")).focus({ preventScroll: true }); },
  },
};
