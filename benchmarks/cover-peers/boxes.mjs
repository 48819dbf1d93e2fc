// Times bitmap-to-boxes on the cells given on standard input, a byte each, and prints the time and the boxes.
// node boxes.mjs optimal|greedy WIDTH HEIGHT RUNS SECONDS
import { buffer } from "node:stream/consumers";
import bitmapToBoxes from "bitmap-to-boxes";
import ndarray from "ndarray";

const greedy = process.argv[2] === "greedy";
const [width, height, runs, patience] = process.argv.slice(3).map(Number);
const image = ndarray(new Uint8Array(await buffer(process.stdin)), [height, width]);

let boxes;
let seconds = Infinity;
for (let run = 0, spent = 0; run < runs && spent < patience; run++) {
  const [usage, started] = [process.cpuUsage(), performance.now()];
  boxes = bitmapToBoxes(image, greedy);
  const { user, system } = process.cpuUsage(usage);
  // Processor time counts Node's background threads, and the clock counts other programs. Take the kinder.
  const taken = Math.min((user + system) / 1e6, (performance.now() - started) / 1e3);
  seconds = Math.min(seconds, taken);
  spent += taken;
}
console.log(JSON.stringify({ seconds, boxes }));
