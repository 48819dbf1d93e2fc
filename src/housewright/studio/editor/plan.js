// The layer over the plan on which things are selected, dragged and placed, by the pointer or by the keys. All is in
// cells. It draws only the pins, what is pointed at or selected, what has followed an edit, and the ghost of a move.
import keys from "plan_keys";
import { grown, holds, landingOf, largest, middle, middleOf, minus, pathOf } from "plan_shapes";

const CLICK_PX = 5; // a press that moves no further is a click
const REACH = { wall: 0.25, opening: 0.4 }; // from its line, within which one is hit
const ON_TOP = ["mark", "opening", "wall", "piece", "stair", "room", "rug"]; // another click goes down this list
const SPRING_MS = 350;
const HINTS = {
  pointer: "Click a room to change it. Drag a wall, a door or a piece to move it.",
  keys: "N selects a room, and T what is in it. Enter goes to its panel.",
};
const MOST_FOLLOWED = 0.5; // of the things. Where more have moved, so has the whole plan, and none is marked
const PIN = "M0 0L-.2-.34A.26.26 0 1 1 .2-.34Z";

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
  mixins: [keys],
  inject: ["zoom"],
  // The hand holds a target or a tool that is being moved: `from` one point `to` another, and in some `state`.
  data: () => ({ chosen: null, room: null, pointed: null, hand: null, pane: null, followed: "", spoken: "", hint: HINTS.pointer, remark: "", pin: PIN }),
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
    landing() { return this.hand?.to ? landingOf(this.hand, this.walls) : null; },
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
      return this.remark || ((this.pointed ?? this.selected)?.label ?? this.hint);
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
    this.pane.setAttribute("aria-description", HINTS.keys);
    this.pane.addEventListener("focus", () => (this.hint = this.pane.matches(":focus-visible") ? HINTS.keys : HINTS.pointer));
    const ofPointer = { mousedown: this.count, pointermove: this.drag, pointerup: this.release, pointercancel: this.cancel };
    this.listeners = { ...ofPointer, keydown: this.anywhere, focusin: this.handOver };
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
      this.remark = "";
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
      this.typedAhead = null;
      this.pressed = { screen: [event.clientX, event.clientY], point, stack, target, isCarrying, isAgain };
      if (isCarrying) this.hand.to = point;
      if (target || isCarrying) event.stopPropagation();
    },
    count(event) { if (this.pressed) this.pressed.isDouble = event.detail === 2; }, // a pointer's events count no clicks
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
    release() {
      const pressed = this.pressed;
      this.pressed = null;
      if (!pressed) return;
      if (["dragged", "carried"].includes(this.hand?.state)) return this.drop();
      const { moved, isAgain, isDouble, stack, screen } = pressed;
      if (moved) return;
      if (isAgain && isDouble) return this.send("F2");
      const next = isAgain ? stack.findIndex((target) => target.id === this.chosen) + 1 : 0;
      this.choose(stack[next % stack.length]);
      this.click = { screen };
    },
    cancel() { this.pressed = this.hand = null; },
  },
};
