// A grid of cells, painted a block at a time.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const within = (value, count) => Math.max(0, Math.min(count - 1, value));

export default {
  template: `
    <svg class="painter" :viewBox="'0 0 ' + width + ' ' + depth" tabindex="0" role="application"
         aria-label="Footprint board" @pointerdown="press" @pointermove="drag" @pointerup="release" @keydown="key">
      <path class="ground" :d="ground" />
      <path class="rules" :d="rules" />
      <rect v-bind="block" :class="anchor ? (adding ? 'adding' : 'cutting') : 'cursor'" />
      <text v-if="anchor" :x="block.x + block.width / 2" :y="block.y + block.height / 2">
        {{ block.width }} × {{ block.height }}
      </text>
    </svg>`,
  props: { rows: Array, width: Number, depth: Number },
  emits: ["paint"],
  data() {
    const row = (_, y) => Array.from({ length: this.width }, (_, x) => this.rows[y]?.[x] === "#");
    return { cells: Array.from({ length: this.depth }, row), cursor: [4, 4], anchor: null, adding: true };
  },
  computed: {
    ground() {
      return this.cells.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : ""))).join("");
    },
    rules() {
      const down = Array.from({ length: this.width + 1 }, (_, x) => `M${x} 0V${this.depth}`);
      const across = Array.from({ length: this.depth + 1 }, (_, y) => `M0 ${y}H${this.width}`);
      return [...down, ...across].join("");
    },
    block() {
      const [[x0, y0], [x1, y1]] = [this.anchor ?? this.cursor, this.cursor];
      const [width, height] = [Math.abs(x1 - x0) + 1, Math.abs(y1 - y0) + 1];
      return { x: Math.min(x0, x1), y: Math.min(y0, y1), width, height };
    },
  },
  methods: {
    tell() {
      this.$emit("paint", this.cells.map((row) => row.map((on) => (on ? "#" : ".")).join("")));
    },
    clear() {
      this.cells.forEach((row) => row.fill(false));
      this.tell();
    },
    moveTo(x, y) {
      this.cursor = [within(x, this.width), within(y, this.depth)];
    },
    start() {
      this.anchor = this.cursor;
      this.adding = !this.cells[this.cursor[1]][this.cursor[0]];
    },
    press(event) {
      this.$el.setPointerCapture(event.pointerId);
      this.drag(event);
      this.start();
    },
    drag(event) {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.$el.getScreenCTM().inverse());
      this.moveTo(Math.floor(x), Math.floor(y));
    },
    release() {
      if (!this.anchor) return;
      const { x, y, width, height } = this.block;
      this.cells.slice(y, y + height).forEach((row) => row.fill(this.adding, x, x + width));
      this.anchor = null;
      this.tell();
    },
    key(event) {
      const step = ARROWS[event.key];
      if (step) this.moveTo(this.cursor[0] + step[0], this.cursor[1] + step[1]);
      else if (event.key !== " ") return;
      else if (this.anchor) this.release();
      else this.start();
      event.preventDefault();
    },
  },
};
