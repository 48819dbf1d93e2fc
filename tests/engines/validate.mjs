// Runs the Khronos validator. Usage: node validate.mjs FILE.glb...
// Prints a JSON list with the errors and warnings of each file.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const WARNING = 1; // errors are 0; hints and notes are above

const verdicts = [];
for (const file of process.argv.slice(2)) {
  try {
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
    const faults = issues.messages.filter(({ severity }) => severity <= WARNING);
    verdicts.push(faults.map(({ code, message, pointer }) => `${code} at ${pointer}: ${message}`));
  } catch (refusal) {
    verdicts.push([String(refusal)]);
  }
}
console.log(JSON.stringify(verdicts));
