// Shows a Housewright GLB. It draws only when something changes, so that an idle tab costs nothing.
import { GLTFLoader, OrbitControls, THREE } from "nicegui-scene";

const TURN = Math.PI / 16;
const KEYS = {
  ArrowLeft: [-TURN, 0, 1], ArrowRight: [TURN, 0, 1], ArrowUp: [0, -TURN, 1], ArrowDown: [0, TURN, 1],
  "+": [0, 0, 0.85], "=": [0, 0, 0.85], "-": [0, 0, 1.18],
};
const LOWEST = 1.52; // radians from overhead
const CUT_VIEW = 0.72; // from where one sees into the rooms
const HOVER_M = 0.04;

function dispose(root) {
  root?.removeFromParent().traverse(({ geometry, material }) => {
    geometry?.dispose();
    Object.values(material ?? {}).forEach((value) => value?.isTexture && value.dispose());
    material?.dispose();
  });
}

// Without its gloss a material draws several times faster, which tells on a computer with no graphics card.
function matted({ color, map, emissive, transparent, opacity, side }) {
  return new THREE.MeshLambertMaterial({ color, map, emissive, transparent, opacity, side });
}

function slabsOf(rows, colour) {
  const [faces, edges] = [[], []];
  const unit = new THREE.BoxGeometry().translate(0.5, 0.5, 0.5);
  const shapes = [unit.toNonIndexed(), new THREE.EdgesGeometry(unit)].map((g) => g.attributes.position.array);
  for (const [, , x0, z0, x1, z1, bottom, top] of rows) {
    const [from, size] = [[x0, bottom + HOVER_M, z0], [x1 - x0, top - bottom, z1 - z0]];
    [faces, edges].forEach((points, n) => shapes[n].forEach((u, i) => points.push(from[i % 3] + u * size[i % 3])));
  }
  const geometry = (points) =>
    new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute(points, 3));
  const veil = { color: colour, transparent: true, opacity: 0.25, depthWrite: false };
  return new THREE.Group().add(
    new THREE.Mesh(geometry(faces), new THREE.MeshBasicMaterial({ ...veil, polygonOffset: true, polygonOffsetUnits: -40 })),
    new THREE.LineSegments(geometry(edges), new THREE.LineBasicMaterial({ color: colour })),
  );
}

function patrolOf(points, colour, ceiling) {
  const group = new THREE.Group();
  const material = new THREE.MeshBasicMaterial({ color: colour });
  points.forEach((point, turn) => {
    const [from, to] = [point, points[(turn + 1) % points.length]].map((p) => new THREE.Vector3(...p));
    if (from.equals(to) || Math.max(from.y, to.y) >= ceiling) return;
    const leg = new THREE.Mesh(new THREE.TubeGeometry(new THREE.LineCurve3(from, to), 1, 0.07, 5), material);
    group.add(leg.translateY(0.12));
  });
  return group;
}

export default {
  template: `<div><canvas ref="canvas" tabindex="0" role="img" @keydown="key"
    aria-label="The building in 3D. Drag or use the arrows to turn it, and plus and minus to zoom."></canvas>
    <p v-if="failure" class="about">{{ failure }}</p></div>`,
  props: { model: Object, level: Number, slabs: Array, patrols: Boolean, colours: Object },
  data: () => ({ failure: "" }),
  mounted() {
    this.resizing = new ResizeObserver(() => this.resize());
    this.resizing.observe(this.$el);
  },
  unmounted() {
    this.resizing?.disconnect();
    this.renderer?.dispose();
  },
  computed: {
    // As text, since every update brings a new list, and a needless frame is dear without a graphics card.
    laidOver() { return JSON.stringify([this.slabs, this.patrols]); },
  },
  watch: {
    "model.address"() { this.load(); },
    level(level, before) {
      if (level != null && before == null && this.renderer) this.orbit(0, Math.min(0, CUT_VIEW - this.controls.getPolarAngle()), 1);
      this.arrange();
    },
    laidOver() { this.arrange(); },
  },
  methods: {
    // Is put off until the pane is first seen, so that a page with the plan alone pays nothing for WebGL.
    start() {
      const canvas = this.$refs.canvas;
      try {
        this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
      } catch {
        this.failure = "This browser has WebGL turned off, so it can't show the model.";
        return;
      }
      Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
      this.scene = new THREE.Scene();
      this.camera = new THREE.PerspectiveCamera(32, 1, 0.5, 3000);
      this.camera.position.setFromSphericalCoords(60, 1.15, -0.6);
      this.controls = new OrbitControls(this.camera, canvas);
      this.controls.maxPolarAngle = LOWEST;
      this.controls.addEventListener("change", () => this.draw());
      this.sun = new THREE.DirectionalLight("#fff3de", 2.1);
      this.sun.castShadow = true;
      this.sun.shadow.mapSize.set(2048, 2048);
      this.sun.shadow.normalBias = 0.04;
      this.scene.add(this.sun, this.sun.target, new THREE.HemisphereLight("#eef3ff", "#b9a88c", 1.9));
      this.load();
    },
    async load() {
      if (!this.model || !this.renderer) return;
      const { address, name } = this.model;
      const { scene } = await new GLTFLoader().loadAsync(address);
      if (address !== this.model.address) return;
      const matt = new Map();
      scene.traverse((node) => {
        if (node.isLight) node.visible = false;
        if (!node.isMesh) return;
        if (!matt.has(node.material)) matt.set(node.material, matted(node.material));
        Object.assign(node, { material: matt.get(node.material), receiveShadow: true });
        node.castShadow = !node.material.transparent;
      });
      // The old model is let go after the new one is drawn, so that their shaders are not compiled again.
      this.retired = [...(this.retired ?? []), this.building?.removeFromParent()];
      this.building = scene;
      this.scene.add(scene);
      this.frame(name.split("/")[0] === this.name?.split("/")[0]);
      this.name = name;
      this.arrange();
    },
    // An edit that leaves the building's bounds as they were leaves the view alone too.
    frame(isSameSeed) {
      const box = new THREE.Box3();
      this.building.children.filter((root) => root.name !== "ground").forEach((root) => box.expandByObject(root));
      if (isSameSeed && box.equals(this.bounds)) return;
      this.bounds = box;
      const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
      const offset = this.camera.position.clone().sub(this.controls.target);
      const half = Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2)) * Math.min(1, this.camera.aspect);
      this.controls.target.copy(center);
      this.camera.position.copy(center).add(offset.setLength((1.02 * radius) / half));
      this.controls.update();
      this.sun.target.position.copy(center);
      this.sun.position.copy(center).add(new THREE.Vector3(0.55, 1.15, 0.8).setLength(3 * radius));
      const reach = 1.4 * radius;
      Object.assign(this.sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 6 * radius });
      this.sun.shadow.camera.updateProjectionMatrix();
    },
    arrange() {
      if (!this.building) return;
      const level = this.level ?? Infinity;
      let ceiling = Infinity;
      for (const root of this.building.children) {
        root.visible = !(root.userData.level > level); // the ground has level 0, so it hides no cellar
        if (!root.visible) ceiling = Math.min(ceiling, root.userData.elevation ?? Infinity);
      }
      dispose(this.overlays);
      this.overlays = new THREE.Group();
      for (const kind of ["collider", "navmesh"]) {
        const rows = (this.slabs ?? []).filter((row) => row[0] === kind && row[1] === this.level);
        if (rows.length) this.overlays.add(slabsOf(rows, this.colours[kind]));
      }
      for (let n = 1, node; this.patrols && (node = this.building.getObjectByName(`patrol-${n}`)); n++) {
        const { guards } = this.colours;
        this.overlays.add(patrolOf(node.userData.points, guards[(n - 1) % guards.length], ceiling));
      }
      this.scene.add(this.overlays);
      this.renderer.shadowMap.needsUpdate = true;
      this.draw();
    },
    resize() {
      const { clientWidth: width, clientHeight: height } = this.$el;
      if (!width || !height) return;
      if (!this.renderer && !this.failure) this.start();
      if (!this.renderer) return;
      this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.renderer.setSize(width, height, false);
      this.camera.aspect = width / height;
      this.camera.updateProjectionMatrix();
      if (this.building) this.frame();
      this.draw();
    },
    draw() {
      if (!this.$el.clientWidth) return;
      this.pending ??= requestAnimationFrame(() => {
        this.pending = null;
        this.renderer.render(this.scene, this.camera);
        this.retired?.splice(0).forEach(dispose);
        if (this.name) this.$refs.canvas.dataset.drawn = this.name;
      });
    },
    orbit(across, down, zoom) {
      const offset = this.camera.position.clone().sub(this.controls.target);
      const { radius, phi, theta } = new THREE.Spherical().setFromVector3(offset);
      offset.setFromSphericalCoords(radius * zoom, THREE.MathUtils.clamp(phi + down, 0.02, LOWEST), theta + across);
      this.camera.position.copy(this.controls.target).add(offset);
      this.controls.update();
    },
    key(event) {
      if (!KEYS[event.key] || !this.renderer) return;
      event.preventDefault();
      this.orbit(...KEYS[event.key]);
    },
  },
};
