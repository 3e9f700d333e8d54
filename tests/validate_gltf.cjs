// Prints the issues that Khronos's validator finds: node validate_gltf.cjs NODE_MODULES FILE.glb
const [modules, file] = process.argv.slice(2);
require(require("path").resolve(modules, "gltf-validator"))
  .validateBytes(new Uint8Array(require("fs").readFileSync(file)), { maxIssues: 0 })
  .then((report) => console.log(JSON.stringify(report.issues)));
