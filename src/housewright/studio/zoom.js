// Zooms its picture by the wheel, a pinch, its buttons, or plus, minus and 0. A drag moves it.
const STEP = 1.5;
const MOST_SCALE = 4; // of the screen's pixels to one of the picture's
const [SMALL_CELL_PX, OPENING_CELL_PX] = [14, 22]; // a picture with cells under the first opens with the second
const LEEWAY = 0.15; // of the pane, by which what is followed may stray from its middle
const IN_SIGHT = 0.45; // the same, for what is selected
const WHEEL_PX = 400; // of scrolling, that doubles the zoom
const ARROW_PX = 60;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const within = (value, least, most) => Math.max(least, Math.min(most, value));

export default {
  template: `
    <div :class="{ zoomed: zoom > 1 }" @wheel.prevent="wheel" @keydown="key">
      <div class="picture" :style="placing" @pointerdown="press" @pointermove="drag" @lostpointercapture="release">
        <slot />
      </div>
      <div v-if="size" class="zoomers" @mousedown.prevent="$el.focus({ preventScroll: true })">
        <button v-for="[name, icon, factor] in buttons" :aria-label="name" :title="name" @click="zoomBy(factor)"
                :aria-disabled="factor > 1 ? zoom >= most : zoom <= 1"><q-icon :name="icon" /></button>
      </div>
    </div>`,
  props: { size: Array, cell: Number, follow: Array, arrows: Boolean },
  provide() { return { zoom: this }; },
  data: () => ({
    pane: [1, 1],
    chosen: null, // the user's zoom. At 1 the whole picture fits
    wanted: [0.5, 0.5], // the point to have in the middle, as shares of the picture
    buttons: [["Zoom in", "add", STEP], ["Zoom out", "remove", 1 / STEP], ["Show it all", "fit_screen", 0]],
  }),
  computed: {
    sides() { return this.size ?? this.pane; },
    fit() { return Math.min(...this.sides.map((side, axis) => this.pane[axis] / side)); },
    most() { return Math.max(STEP, MOST_SCALE / this.fit); },
    zoom() {
      const cell = (this.cell ?? Infinity) * this.fit;
      return within(this.chosen ?? (cell < SMALL_CELL_PX ? OPENING_CELL_PX / cell : 1), 1, this.most);
    },
    drawn() { return this.sides.map((side) => side * this.fit * this.zoom); },
    middle() {
      const halves = this.drawn.map((side, axis) => Math.min(0.5, this.pane[axis] / side / 2));
      return this.wanted.map((share, axis) => within(share, halves[axis], 1 - halves[axis]));
    },
    placing() {
      const [left, top] = this.drawn.map((side, axis) => Math.round(this.pane[axis] / 2 - side * this.middle[axis]));
      return { left: `${left}px`, top: `${top}px`, width: `${this.drawn[0]}px`, height: `${this.drawn[1]}px` };
    },
    followed() { return String([this.follow, this.pane]); },
  },
  watch: {
    cell() { this.chosen = null; },
    followed() { this.keepInSight(); },
  },
  mounted() {
    this.pointers = new Map();
    this.resizing = new ResizeObserver(() => {
      if (this.$el.clientWidth && this.$el.clientHeight) this.pane = [this.$el.clientWidth, this.$el.clientHeight];
    });
    this.resizing.observe(this.$el);
  },
  unmounted() { this.resizing.disconnect(); },
  methods: {
    keepInSight() { if (this.follow) this.reveal(this.follow, LEEWAY); },
    // Moves no further than brings a point of the picture well into the pane.
    reveal(point, stray = IN_SIGHT) {
      this.wanted = this.middle.map((share, axis) => {
        const [at, leeway] = [point[axis] / this.sides[axis], (stray * this.pane[axis]) / this.drawn[axis]];
        return within(share, at - leeway, at + leeway);
      });
    },
    moveBy(pixels) { this.wanted = this.middle.map((share, axis) => share - pixels[axis] / this.drawn[axis]); },
    // A point of the window stays where it is. With none, the middle does, or what is followed.
    zoomBy(factor, point) {
      const { x, y } = this.$el.getBoundingClientRect();
      const offset = [x, y].map((edge, axis) => (point ? point[axis] - edge - this.pane[axis] / 2 : 0));
      const held = this.middle.map((share, axis) => share + offset[axis] / this.drawn[axis]);
      this.chosen = within(this.zoom * factor, 1, this.most);
      this.wanted = held.map((share, axis) => share - offset[axis] / this.drawn[axis]);
      if (!point) this.keepInSight();
    },
    wheel(event) { this.zoomBy(2 ** (-event.deltaY / WHEEL_PX), [event.clientX, event.clientY]); },
    press(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, [event.clientX, event.clientY]);
    },
    drag(event) {
      const [from, to] = [this.pointers.get(event.pointerId), [event.clientX, event.clientY]];
      if (!from) return;
      this.pointers.set(event.pointerId, to);
      const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
      const span = (point) => Math.hypot(point[0] - other[0], point[1] - other[1]) || 1;
      if (other) this.zoomBy(span(to) / span(from), other);
      else this.moveBy(to.map((along, axis) => along - from[axis]));
    },
    release(event) { this.pointers.delete(event.pointerId); },
    key(event) {
      const factor = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 }[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (factor !== undefined) this.zoomBy(factor);
      else if (this.arrows && ARROWS[event.key]) this.moveBy(ARROWS[event.key].map((way) => way * ARROW_PX));
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
  },
};
