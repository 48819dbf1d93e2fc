// Bakes a Recast navmesh and walks it. Usage: node walk.mjs JOB.json...
// A job holds `positions`, `indices`, `start`, `links` as pairs of points, and `targets`: a list of points for each place, by name.
// `low` names the places that are in an attic.
// Prints a JSON list with, for each job, the places at none of whose points the agent arrived.
import { readFileSync } from "node:fs";
import { init, NavMeshQuery } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";

const VOXEL_M = 0.05;
const RADIUS_M = 0.3;
const HEIGHT_M = 2.0;
const ATTIC_HEIGHT_M = 1.8; // which is all that its doors and slopes promise
const CLIMB_M = 0.3;
const NEAR = { x: 0.25, y: 0.3, z: 0.25 }; // under the radius, so that the far side of a wall is never near
const MAX_POLYGONS = 65535;

const voxels = (metres) => Math.round(metres / VOXEL_M);
const point = ([x, y, z]) => ({ x, y, z });

function bake({ positions, indices, links }, height) {
  const { success, navMesh, error } = generateSoloNavMesh(positions, indices, {
    cs: VOXEL_M,
    ch: VOXEL_M,
    walkableSlopeAngle: 50,
    walkableRadius: voxels(RADIUS_M),
    walkableHeight: voxels(height),
    walkableClimb: voxels(CLIMB_M),
    offMeshConnections: links.map(([foot, head]) => ({
      startPosition: point(foot),
      endPosition: point(head),
      radius: NEAR.x,
      bidirectional: true,
    })),
  });
  if (!success) throw new Error(error);
  return navMesh;
}

// Recast reports a partial path as a success, so look at where it ends.
function arrives(query, start, target) {
  const limits = { halfExtents: NEAR, maxPathPolys: MAX_POLYGONS, maxStraightPathPoints: 4096 };
  const { success, path } = query.computePath(start, target, limits);
  return success && ["x", "y", "z"].every((axis) => Math.abs(path.at(-1)[axis] - target[axis]) <= NEAR[axis]);
}

function missed(job, names, height) {
  if (!names.length) return [];
  const navMesh = bake(job, height);
  const query = new NavMeshQuery(navMesh, { maxNodes: MAX_POLYGONS });
  const reached = (name) => job.targets[name].some((target) => arrives(query, point(job.start), point(target)));
  const left = names.filter((name) => !reached(name));
  query.destroy();
  navMesh.destroy();
  return left;
}

await init();
const verdicts = process.argv.slice(2).map((file) => {
  const job = JSON.parse(readFileSync(file, "utf8"));
  const upright = missed(job, Object.keys(job.targets), HEIGHT_M);
  const stooping = missed(job, upright.filter((name) => job.low.includes(name)), ATTIC_HEIGHT_M);
  return upright.filter((name) => !job.low.includes(name) || stooping.includes(name));
});
console.log(JSON.stringify(verdicts));
