// Usage: node ajv_check.js SCHEMA DATA. The script that a project would write without rulec.
const fs = require("fs");
const Ajv = require("ajv");

const [schema, data] = process.argv.slice(2).map((path) => JSON.parse(fs.readFileSync(path, "utf8")));
const validate = new Ajv({ allErrors: true }).compile(schema);
if (!validate(data)) {
  console.error(validate.errors);
  process.exit(1);
}
