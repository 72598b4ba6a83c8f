// Reads [{schema, file}, ...] on standard input, and prints for each the places where ajv rejects the file.
const fs = require('fs');
const Ajv = require('ajv');

const read = path => JSON.parse(fs.readFileSync(path, 'utf8').replace(/^\uFEFF/, ''));
const validators = new Map();

function compile(schema) {
  if (!schema.id) return new Ajv({ strict: true, allErrors: true, inlineRefs: false }).compile(schema);
  // SARIF's schema is draft 4, which has `id` for `$id` and otherwise reads as draft 7.
  const { id, $schema, ...rest } = schema;
  return new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(rest);
}

console.log(JSON.stringify(read(0).map(({ schema, file }) => {
  if (!validators.has(schema)) validators.set(schema, compile(read(schema)));
  const validate = validators.get(schema);
  return validate(read(file)) ? [] : [...new Set(validate.errors.filter(error => error.keyword !== 'if').map(error => error.instancePath))];
})));
