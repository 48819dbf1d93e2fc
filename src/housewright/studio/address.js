// The links between the views, and the tab's address. Each link leads to the address that its view last had here.
const STORE = "housewright";
// A browser ignores a page that rewrites its address too often: Safari allows 100 times in 30 s.
const [BURST, BURST_MS, SPACING_MS] = [50, 30000, 700];

const here = () => location.pathname + location.search;

export default {
  template: `
    <nav aria-label="Views">
      <a v-for="view in views" :href="addressOf(view)" :aria-current="view === own ? 'page' : null"
         @click.exact="leave($event, view)">{{ view.name }}</a>
    </nav>`,
  props: { views: Array, query: String, steps: Number }, // `steps` counts those that Back undoes
  emits: ["leave"],
  data: () => ({ stored: JSON.parse(sessionStorage.getItem(STORE) ?? "{}") }),
  computed: {
    own() { return this.views.find((view) => view.path === location.pathname); },
  },
  watch: {
    query() {
      this.remember(this.query, this.steps !== this.stepsTaken);
      this.stepsTaken = this.steps;
    },
  },
  created() {
    [this.times, this.stepsTaken] = [[], this.steps];
    const { unwritten } = this.stored;
    this.store({ unwritten: null, ...(location.search && { [this.own.subject]: location.search }) });
    if (unwritten?.from === here()) location.replace(unwritten.to);
    // A reload asks for the address as it is now. A write while that is awaited would lose what is unwritten.
    addEventListener("beforeunload", () => {
      clearTimeout(this.timer);
      this.timer = null;
    });
    addEventListener("popstate", () => {
      clearTimeout(this.timer);
      location.reload();
    });
  },
  methods: {
    addressOf(view) { return view.path + (this.stored[view.subject] ?? ""); },
    store(entries) { sessionStorage.setItem(STORE, JSON.stringify(Object.assign(this.stored, entries))); },
    remember(query, isStep) {
      const to = `${location.pathname}?${query}`;
      this.store({ [this.own.subject]: `?${query}` });
      if (isStep) this.write();
      if (isStep && to !== here()) return history.pushState(null, "", to);
      this.store({ unwritten: to === here() ? null : { from: here(), to } });
      this.times = this.times.filter((time) => time > performance.now() - BURST_MS);
      if (this.times.length < BURST) this.write();
      else this.timer ??= setTimeout(this.write, SPACING_MS);
    },
    write() {
      clearTimeout(this.timer);
      this.timer = null;
      if (!this.stored.unwritten) return;
      history.replaceState(null, "", this.stored.unwritten.to);
      this.times.push(performance.now());
      this.store({ unwritten: null });
    },
    // The server may yet have a change to make, such as a seed that was typed just now. It answers with `go`.
    leave(event, view) {
      if (!window.socket?.connected) return;
      event.preventDefault();
      this.$emit("leave", view.path);
    },
    async go(path) {
      await this.$nextTick();
      this.write();
      location.assign(this.addressOf(this.views.find((view) => view.path === path)));
    },
  },
};
