// Runs an example that was compiled to wasm32 without a C library.
const fs = require("fs");

function text(address) {
  const bytes = Buffer.from(instance.exports.memory.buffer, address);
  return bytes.toString("utf8", 0, bytes.indexOf(0));
}

// Variable arguments lie in memory, and each that the examples pass takes four bytes.
function printf(format, args) {
  const words = new Int32Array(instance.exports.memory.buffer, args);
  let used = 0;
  const filled = text(format).replace(/%(s|l?[du])/g, (_, kind) => {
    const word = words[used++];
    return kind === "s" ? text(word) : kind.endsWith("u") ? word >>> 0 : word;
  });
  fs.writeSync(1, filled);
  return 0;
}

const instance = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[2])), { env: { printf } });
process.exitCode = instance.exports.main();
