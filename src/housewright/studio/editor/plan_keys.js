// The keys with which the plan is edited. It is a mixin of plan.js, whose selection and hand it works.
import { middle, minus, plus } from "plan_shapes";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TO_THE_PANEL = ["Enter", "F2", "A", "/"]; // the server answers these by moving the focus
const FOR_THE_SERVER = [...TO_THE_PANEL, "R", "P", "L", "H", "W", "Shift+W", "Delete", "Y", "PageUp", "PageDown"];

export default {
  data: () => ({ typedAhead: null }),
  methods: {
    send(key) {
      if (TO_THE_PANEL.includes(key)) this.typedAhead = "";
      this.$emit("key", { id: this.selected?.id ?? null, key });
    },
    // What is typed while the focus is on its way to a box is text for that box, and no command.
    typeAhead(key) {
      if (key === "Escape") this.typedAhead = null;
      else if (key === "Backspace") this.typedAhead = this.typedAhead.slice(0, -1);
      else if (key.length === 1) this.typedAhead += key;
      else if (key === "Tab") return false;
    },
    async handOver({ target }) {
      const text = await this.typedAhead; // once the box has selected its old text
      if (target !== this.pane) this.typedAhead = null;
      if (text && target.matches("input, textarea")) document.execCommand("insertText", false, text);
    },
    key(event) {
      if (!this.scene || event.target !== this.pane || event.ctrlKey || event.metaKey || event.altKey) return;
      this.remark = "";
      this.pointed = null; // or a pointer that rests on the plan would hide the name of what the keys select
      const isLetter = /^[a-z]$/i.test(event.key);
      const key = isLetter ? (event.shiftKey ? "Shift+" : "") + event.key.toUpperCase() : event.key;
      const obey = this.hand?.state === "carried" ? this.steer : this.command;
      const isTaken = this.typedAhead === null ? obey(key, event) : this.typeAhead(event.key);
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
      else if (FOR_THE_SERVER.includes(key) || key === "Backspace") {
        if (!event.repeat) this.send(key === "Backspace" ? "Delete" : key);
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
      if (target.kind === "wall" && !target.shapes[0][2] !== !by[1]) return (this.spoken = this.remark = "A wall moves only across itself");
      if (isRepeat && this.hand) return; // a held key must not pile up more edits than are made
      this.hand = { target, from: [0, 0], to: by, state: "sent" };
      this.tell("move", { by, nudged: true });
    },
    // Undo and redo work wherever the focus is, but for a box in which there is typing to undo. Esc leads to the plan,
    // unless it shuts something or the focus has been moved on already.
    anywhere(event) {
      const [key, box] = [event.key?.toLowerCase(), event.target.closest?.("textarea, input:is([type=text], [type=search])")];
      if (key === "escape" && this.hand?.state !== "sent") this.cancel();
      const isFree = event.target === document.activeElement && !document.querySelector(".q-dialog, .q-menu");
      if (key === "escape" && isFree) this.focus();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
      if (event.target.closest?.(".q-dialog") || (box && box.value !== (box.dataset.shown ?? ""))) return;
      event.preventDefault();
      this.$emit("history", { back: key === "z" && !event.shiftKey });
    },
  },
};
