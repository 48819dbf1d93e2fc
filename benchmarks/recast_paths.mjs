// Times Recast on a map, for paths.py. Usage: node recast_paths.mjs JOB.json
// A job holds `rects` (x, y, width, height of the free cells), `runs`, and `sets`: lists of x0, y0, x1, y1.
// Prints the seconds to bake, and for each set the best seconds and each length, or null for a missed goal.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const installed = createRequire(new URL("../tests/engines/package.json", import.meta.url));
const load = (name) => import(pathToFileURL(installed.resolve(name)));
const { init, NavMeshQuery } = await load("recast-navigation");
const { generateSoloNavMesh } = await load("recast-navigation/generators");

const VOXEL_CELLS = 0.25;
const MAX_NODES = 65535;
const LIMITS = { halfExtents: { x: 1, y: 1, z: 1 }, maxPathPolys: 2048, maxStraightPathPoints: 512 };

function timed(work) {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1e6, result];
}

function bake(rects) {
  const positions = rects.flatMap(([x, z, w, h]) => [x, 0, z, x, 0, z + h, x + w, 0, z + h, x + w, 0, z]);
  const indices = rects.flatMap((_, rect) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * rect + corner));
  const { success, navMesh, error } = generateSoloNavMesh(positions, indices, { cs: VOXEL_CELLS, walkableRadius: 0 });
  if (!success) throw new Error(error);
  return navMesh;
}

// Recast reports a partial path as a success, so look at where it ends.
function length({ success, path }, [, , x, z]) {
  const apart = (one, other) => Math.hypot(one.x - other.x, one.z - other.z);
  if (!success || apart(path.at(-1), { x, z }) > 1) return null;
  return path.slice(1).reduce((sum, point, index) => sum + apart(point, path[index]), 0);
}

await init();
const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const [baking, navMesh] = timed(() => bake(job.rects));
const query = new NavMeshQuery(navMesh, { maxNodes: MAX_NODES });
const find = ([x0, z0, x1, z1]) => query.computePath({ x: x0, y: 0, z: z0 }, { x: x1, y: 0, z: z1 }, LIMITS);
const sets = job.sets.map((queries) => {
  const runs = Array.from({ length: job.runs }, () => timed(() => queries.map(find)));
  const lengths = runs[0][1].map((found, index) => length(found, queries[index]));
  return { seconds: Math.min(...runs.map(([seconds]) => seconds)), lengths };
});
console.log(JSON.stringify({ baking, sets }));
