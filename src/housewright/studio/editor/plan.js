// The layer over the plan on which things are selected, dragged and placed, by the pointer or by the keys. All is in
// cells. It draws only the pins, what is pointed at or selected, what has followed an edit, and the ghost of a move.
const CLICK_PX = 5; // a press that moves no further is a click
const REACH = { wall: 0.25, opening: 0.4 }; // from its line, within which one is hit
const DRAWN = { wall: 0.16, opening: 0.24 }; // half the thickness of its outline
const ON_TOP = ["mark", "opening", "wall", "piece", "stair", "room", "rug"]; // another click goes down this list
const [SPRING_MS, DOUBLE_CLICK_MS] = [350, 400];
const MOST_FOLLOWED = 0.5; // of the things. Where more have moved, so has the whole plan, and none is marked
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FACINGS = ["south", "west", "north", "east"];
const FOR_THE_PANEL = ["Enter", "F2", "R", "P", "L", "H", "W", "Shift+W", "Delete", "A", "Y", "/", "PageUp", "PageDown"];
const PIN = "M0 0L-.2-.34A.26.26 0 1 1 .2-.34Z";

const within = (value, least, most) => Math.max(least, Math.min(most, value));
const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
const grown = ([x, y, w, h], by = 0) => [x - by * !w, y - by * !h, w || 2 * by, h || 2 * by];
const holds = ([x, y, w, h], [px, py]) => px >= x && px < x + w && py >= y && py < y + h;
const largest = (target) => target.shapes.reduce((a, b) => (b[2] * b[3] > a[2] * a[3] ? b : a));
const middleOf = ([x, y, w, h]) => [x + w / 2, y + h / 2];
const middle = (target) => middleOf(largest(target));
const pathOf = (shapes, kind) =>
  shapes.map((shape) => grown(shape, DRAWN[kind])).map(([x, y, w, h]) => `M${x} ${y}h${w}v${h}h${-w}z`).join("");

// The place nearest to a point for an opening of some width, in any of the walls.
function snapped(walls, width, point) {
  let best = null;
  for (const { id, shapes: [[x, y, w, h]] } of walls) {
    if (w + h < width) continue;
    const along = within(Math.round((w ? point[0] - x : point[1] - y) - width / 2), 0, w + h - width);
    const shape = w ? [x + along, y, width, 0] : [x, y + along, 0, width];
    const distance = Math.hypot(...minus(middleOf(shape), point));
    if (!best || distance < best.distance) best = { distance, shapes: [shape], drop: { wall: id, along } };
  }
  return best;
}

export default {
  template: `
    <div class="layer marks" :style="{ cursor }" @pointerdown="press" @pointermove="hover" @pointerleave="pointed = null">
      <svg v-if="scene" :viewBox="'0 0 ' + scene.size.join(' ')" aria-hidden="true">
        <rect v-if="hand?.state === 'carried'" x="-200%" y="-200%" width="500%" height="500%" fill="transparent" />
        <g class="grid" :transform="'translate(' + scene.origin + ') scale(' + scene.cell + ')'">
          <path v-if="followed" class="followed" :d="followed" />
          <path v-if="pointed && pointed.id !== chosen && !hand" class="pointed" :d="outline(pointed)" />
          <path v-if="selected" class="selected" :class="selected.kind" :data-id="chosen" :d="outline(selected)" />
          <path v-if="selected?.kind === 'room'" class="rim" :d="rim" />
          <path v-for="[id, at] in pins" :key="id" class="pin" :data-id="id" :d="pin" :transform="'translate(' + at + ')'" />
          <path v-if="landing" class="ghost" :class="hand.state" :d="ghost" :style="spring" />
        </g>
      </svg>
      <Teleport v-if="pane && scene" :to="pane">
        <div class="prompt" :class="{ busy: hand }">{{ prompt }}</div>
        <div class="unseen" role="status">{{ spoken }}</div>
      </Teleport>
    </div>`,
  props: { scene: Object },
  emits: ["choose", "move", "place", "key", "history"],
  inject: ["zoom"],
  // The hand holds a target or a tool that is being moved: `from` one point `to` another, and in some `state`.
  data: () => ({ chosen: null, room: null, pointed: null, hand: null, pane: null, followed: "", spoken: "", pin: PIN }),
  computed: {
    targets() {
      const rows = this.scene?.targets ?? [];
      return rows.map(([id, kind, label, shapes, rooms, pinned]) => ({ id, kind, label, shapes, rooms, pinned }));
    },
    rooms() { return this.targets.filter((target) => target.kind === "room"); },
    walls() { return this.targets.filter((target) => target.kind === "wall"); },
    selected() { return this.targets.find((target) => target.id === this.chosen); },
    rim() { return pathOf(this.walls.filter((wall) => wall.rooms.includes(this.chosen)).flatMap((wall) => wall.shapes)); },
    pins() {
      return this.targets.filter((target) => target.pinned).map((target) => {
        const [x, y, w, h] = largest(target);
        return [target.id, target.kind === "room" ? [x + w / 2, y + 0.95] : [x + (h ? w * 0.8 : w / 2), y + (w ? 0.3 * !!h : h / 2)]];
      });
    },
    // Where what is in the hand would land: its shapes there, and what the server is told of that.
    landing() {
      const { target, tool, from, to, corner, turns } = this.hand ?? {};
      if (!to) return null;
      if ((target ?? tool).kind === "opening") {
        const [, , w, h] = target?.shapes[0] ?? [0, 0, 1, 0];
        return snapped(this.walls, w + h, target ? plus(middle(target), minus(to, from)) : to);
      }
      if (target) {
        const free = target.kind === "wall" ? target.shapes[0].slice(2).map((side) => !side) : [true, true];
        const by = minus(to, from).map((cells, axis) => (free[axis] ? Math.round(cells) + 0 : 0));
        return { shapes: target.shapes.map(([x, y, w, h]) => [x + by[0], y + by[1], w, h]), drop: { by } };
      }
      let size = turns % 2 ? tool.size.toReversed() : tool.size;
      let cell = to.map((at, axis) => Math.round(at - size[axis] / 2));
      if (corner) {
        cell = corner.map((at, axis) => Math.min(Math.floor(at), Math.floor(to[axis])));
        size = corner.map((at, axis) => Math.abs(Math.floor(at) - Math.floor(to[axis])) + 1);
      }
      const facing = turns ? FACINGS[turns % 4] : null;
      return { shapes: [[...cell, ...size]], drop: { cell, size: size[0] * size[1] > 1 ? size : null, facing } };
    },
    ghost() { return pathOf(this.landing.shapes, (this.hand.target ?? this.hand.tool).kind); },
    spring() {
      if (this.hand.state !== "refused" || !this.hand.target) return null;
      const [x, y] = minus(middleOf(this.hand.target.shapes[0]), middleOf(this.landing.shapes[0]));
      return { transform: `translate(${x}px, ${y}px)` };
    },
    cursor() {
      const { kind, shapes } = this.hand?.target ?? this.pointed ?? {};
      if (this.hand?.tool) return "crosshair";
      if (kind === "wall") return shapes[0][2] ? "ns-resize" : "ew-resize";
      return kind && (this.isLoose(this.hand?.target ?? this.pointed) ? "move" : "pointer");
    },
    prompt() {
      const { target, tool, state } = this.hand ?? {};
      if (state === "dragged") return `${target.label}: let go to move it, or press Esc`;
      if (state === "carried") {
        const how = { piece: " R turns it.", room: " A drag, or Shift with arrows, sizes it." }[tool?.kind] ?? "";
        return `${tool?.title ?? target.label}: click a place, or use the arrows and Enter.${how} Esc cancels.`;
      }
      if (this.pointed) return this.pointed.label;
      return this.selected?.label ?? "Click a room to change it. Drag a wall, a door or a piece to move it.";
    },
  },
  watch: {
    scene(scene, before) {
      if (scene.level !== before?.level && this.hand?.target) this.hand = null;
      this.pointed &&= this.targets.find((target) => target.id === this.pointed.id);
      const places = new Map(before?.targets.map(([id, , , shapes]) => [id, String(shapes)]));
      const things = this.targets.filter(({ kind }) => kind !== "room" && kind !== "wall");
      const moved = things.filter(({ id, shapes }) => id !== this.chosen && places.get(id) !== String(shapes));
      const isAnEdit = scene.work && scene.level === before?.level && [undefined, scene.work].includes(before.work);
      this.followed = isAnEdit && moved.length <= MOST_FOLLOWED * things.length ? moved.map(this.outline).join("") : "";
    },
  },
  mounted() {
    this.pane = this.$el.closest(".zoom");
    this.pane.addEventListener("keydown", this.key, true);
    this.listeners = { pointermove: this.drag, pointerup: this.release, pointercancel: this.cancel, keydown: this.anywhere };
    Object.entries(this.listeners).forEach((each) => addEventListener(...each));
  },
  unmounted() { Object.entries(this.listeners).forEach((each) => removeEventListener(...each)); },
  methods: {
    outline(target) { return pathOf(target.shapes, target.kind); },
    isLoose(target) { return target.kind !== "room" && (target.kind !== "rug" || target.id === this.chosen); },
    cellAt({ clientX, clientY }) {
      const { x, y, width } = this.$el.getBoundingClientRect();
      const [scale, { origin, cell }] = [this.scene.size[0] / width, this.scene];
      return [((clientX - x) * scale - origin[0]) / cell, ((clientY - y) * scale - origin[1]) / cell];
    },
    under(point) {
      const rank = (target) => ON_TOP.indexOf(target.kind) * 1e6 + largest(target)[2] * largest(target)[3];
      const hit = ({ shapes, kind }) => shapes.some((shape) => holds(grown(shape, REACH[kind]), point));
      return this.targets.filter(hit).sort((a, b) => rank(a) - rank(b));
    },
    tell(name, drop) { this.$emit(name, { id: this.hand.target?.id ?? this.hand.tool.id, drop: { level: this.scene.level, ...drop } }); },
    focus() { this.pane.focus({ preventScroll: true }); },
    reveal(point) { this.zoom.reveal(point.map((at, axis) => this.scene.origin[axis] + at * this.scene.cell)); },

    // The server calls these four too.
    show(id, isRevealed) {
      this.chosen = id;
      this.$nextTick(() => {
        if (!this.selected) return;
        if (!this.selected.rooms.includes(this.room)) this.room = this.selected.rooms[0];
        if (isRevealed) this.reveal(middle(this.selected));
      });
    },
    hold(tool) {
      const start = this.selected ?? this.rooms[0];
      this.hand = { tool, to: start ? middle(start) : [0, 0], turns: 0, state: "carried" };
      this.spoken = this.prompt;
      this.focus();
    },
    carry() {
      if (!this.selected || this.selected.kind === "room") return;
      this.hand = { target: this.selected, from: middle(this.selected), to: middle(this.selected), state: "carried" };
      this.spoken = this.prompt;
      this.focus();
    },
    settle(isMade) {
      const hand = this.hand;
      if (hand?.state !== "sent") return;
      hand.state = "refused";
      if (isMade) this.hand = null;
      else setTimeout(() => this.hand === hand && (this.hand = null), SPRING_MS);
    },

    choose(target) {
      [this.chosen, this.followed, this.click] = [target?.id ?? null, "", null];
      if (target && !target.rooms.includes(this.room)) this.room = target.rooms[0];
      this.spoken = target ? `${target.label}${target.pinned ? ", pinned" : ""}` : "Nothing is selected";
      this.$emit("choose", { id: this.chosen });
    },
    drop() {
      const { hand: { target }, landing } = this;
      if (!landing || String(landing.shapes) === String(target?.shapes)) return (this.hand = null);
      this.hand.state = "sent";
      this.tell(target ? "move" : "place", landing.drop);
    },

    hover(event) {
      if (!this.scene || this.pressed) return;
      if (this.hand?.state === "carried") this.hand.to = this.cellAt(event);
      else this.pointed = this.under(this.cellAt(event))[0];
    },
    // A press on a thing that can move takes it. Any other, and one with Shift or a second finger, is left to pan or zoom.
    press(event) {
      if (this.pressed) return this.cancel();
      if (!this.scene || event.button || event.shiftKey) return;
      const [point, isCarrying] = [this.cellAt(event), this.hand?.state === "carried"];
      const stack = this.under(point);
      const isAgain = this.click && Math.hypot(...minus([event.clientX, event.clientY], this.click.screen)) < CLICK_PX;
      const isUncovered = isAgain || stack[0]?.kind === "room";
      let target = (isUncovered && stack.find((each) => each.id === this.chosen)) || stack[0];
      if (!target || !this.isLoose(target) || (event.pointerType === "touch" && target.id !== this.chosen)) target = null;
      this.pressed = { screen: [event.clientX, event.clientY], point, stack, target, isCarrying, isAgain };
      if (isCarrying) this.hand.to = point;
      if (target || isCarrying) event.stopPropagation();
    },
    drag(event) {
      const pressed = this.pressed;
      if (!pressed || (!pressed.moved && Math.hypot(...minus([event.clientX, event.clientY], pressed.screen)) < CLICK_PX)) return;
      if (!pressed.moved && pressed.target && !pressed.isCarrying) {
        this.choose(pressed.target);
        this.hand = { target: pressed.target, from: pressed.point, state: "dragged" };
      }
      pressed.moved = true;
      if (pressed.isCarrying && this.hand?.tool?.kind === "room") this.hand.corner = pressed.point;
      if (["dragged", "carried"].includes(this.hand?.state)) this.hand.to = this.cellAt(event);
    },
    release(event) {
      const pressed = this.pressed;
      this.pressed = null;
      if (!pressed) return;
      if (["dragged", "carried"].includes(this.hand?.state)) return this.drop();
      const { moved, isAgain, stack, screen } = pressed;
      if (moved) return;
      if (isAgain && event.timeStamp - this.click.time < DOUBLE_CLICK_MS) return this.$emit("key", { id: this.chosen, key: "F2" });
      const next = isAgain ? stack.findIndex((target) => target.id === this.chosen) + 1 : 0;
      this.choose(stack[next % stack.length]);
      this.click = { screen, time: event.timeStamp };
    },
    cancel() { this.pressed = this.hand = null; },

    key(event) {
      if (!this.scene || event.target !== this.pane || event.ctrlKey || event.metaKey || event.altKey) return;
      const isLetter = /^[a-z]$/i.test(event.key);
      const key = isLetter ? (event.shiftKey ? "Shift+" : "") + event.key.toUpperCase() : event.key;
      const isTaken = this.hand?.state === "carried" ? this.steer(key, event) : this.command(key, event);
      if (isTaken === false) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    steer(key, event) {
      const [hand, step] = [this.hand, ARROWS[key]];
      if (step && event.shiftKey && hand.tool?.kind === "room") {
        hand.tool = { ...hand.tool, size: plus(hand.tool.size, step).map((side) => Math.max(1, side)) };
      } else if (step && !event.shiftKey) this.reveal((hand.to = plus(hand.to, step)));
      else if (key === "R" && hand.tool?.kind === "piece") hand.turns += 1;
      else if (key === "Enter" || key === " ") return this.drop();
      else return false;
      const [[x, y, w, h]] = this.landing?.shapes ?? [[...hand.to]];
      const room = this.under(hand.to).find((target) => target.kind === "room");
      this.spoken = `${x}, ${y}${w && h ? `, ${w} by ${h}` : ""}, ${room?.label ?? "outside"}`;
    },
    command(key, event) {
      const [selected, step] = [this.selected, ARROWS[key]];
      if (step && (!selected || event.shiftKey)) return false;
      if (step) selected.kind === "room" ? this.reach(this.roomToward(step)) : this.nudge(step, event.repeat);
      else if (key === "N" || key === "Shift+N" || (key === "Enter" && !selected)) this.cycle(this.rooms, this.room, event.shiftKey);
      else if (key === "T" || key === "Shift+T") {
        const rooms = selected?.rooms ?? this.rooms.map((room) => room.id);
        if (!rooms.includes(this.room)) this.room = rooms[0];
        this.cycle(this.targets.filter((target) => target.rooms.includes(this.room)), this.chosen, event.shiftKey);
      } else if (key === "M") this.carry();
      else if (key === "Escape" && !this.hand) this.choose(null);
      else if (FOR_THE_PANEL.includes(key) || key === "Backspace") {
        if (!event.repeat) this.$emit("key", { id: selected?.id ?? null, key: key === "Backspace" ? "Delete" : key });
      } else return false;
    },
    cycle(targets, id, isBack) {
      const at = targets.findIndex((target) => target.id === id);
      this.reach(targets.at(isBack ? Math.max(at, 0) - 1 : (at + 1) % targets.length));
    },
    reach(target) {
      if (!target) return;
      this.choose(target);
      this.reveal(middle(target));
    },
    // The room that lies most nearly straight on from the selected one.
    roomToward([dx, dy]) {
      const cost = (room) => {
        const [x, y] = minus(middle(room), middle(this.selected));
        return x * dx + y * dy > 0 ? x * dx + y * dy + 2 * Math.abs(x * dy - y * dx) : Infinity;
      };
      return this.rooms.filter((room) => cost(room) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
    },
    nudge(by, isRepeat) {
      const target = this.selected;
      if (target.kind === "wall" && !target.shapes[0][2] !== !by[1]) return (this.spoken = "A wall moves only across itself");
      if (isRepeat && this.hand) return; // a held key must not pile up more edits than are made
      this.hand = { target, from: [0, 0], to: by, state: "sent" };
      this.tell("move", { by, nudged: true });
    },
    // Undo and redo work wherever the focus is, but for a box in which there is typing to undo.
    anywhere(event) {
      const [key, box] = [event.key?.toLowerCase(), event.target.closest?.("textarea, input:is([type=text], [type=search])")];
      if (key === "escape" && this.hand?.state !== "sent") this.cancel();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
      if (event.target.closest?.(".q-dialog") || (box && box.value !== (box.dataset.shown ?? ""))) return;
      event.preventDefault();
      this.$emit("history", { back: key === "z" && !event.shiftKey });
    },
  },
};
