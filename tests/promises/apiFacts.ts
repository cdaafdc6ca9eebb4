// An OpenAPI document as plain facts, so that two can be compared as sets.

const alternativesOf = (shape) => shape.anyOf ?? shape.oneOf;

/** The document with each `$ref` replaced by what it points at. */
const writtenOut = (part, schemas) =>
  JSON.parse(JSON.stringify(part), (_, value) =>
    value?.$ref ? writtenOut(schemas[value.$ref.split('/').at(-1)], schemas) : value,
  );

/** Calls `visit(path, shape, isNeeded)` for a shape and for all that it holds. */
function walk(shape, path, isNeeded, visit) {
  if (typeof shape !== 'object') return;
  for (const each of alternativesOf(shape) ?? []) walk(each, path, false, visit);
  for (const each of shape.allOf ?? []) walk(each, path, isNeeded, visit);
  visit(path, shape, isNeeded);
  if (shape.items) walk(shape.items, `${path}[]`, false, visit);
  for (const [name, each] of Object.entries(shape.properties ?? {}))
    walk(each, `${path}.${name}`, shape.required?.includes(name), visit);
}

/** OpenAPI 3.1 has a type for null, and 3.0 a flag. */
const valuesOf = (shape) =>
  [shape.enum ?? shape.const ?? shape.type ?? [], shape.nullable ? 'null' : []].flat();
const jsonOf = (part) => part?.content?.['application/json']?.schema;

/** `offers` must all stay. `needs` maps each input that a caller must send to the thing that holds it. */
function factsOf(document) {
  const offers = new Set();
  const needs = new Map();
  for (const [url, methods] of Object.entries(writtenOut(document.paths, document.components?.schemas))) {
    for (const [method, { parameters = [], requestBody, responses }] of Object.entries(methods)) {
      const route = `${method.toUpperCase()} ${url.replace(/\{\w+\}/g, '{}')}`;
      const note = (verb) => (path, shape, isNeeded) => {
        const fact = `${route} ${verb} ${path}`;
        offers.add(fact);
        // A reply that stops being null trips nobody.
        for (const value of valuesOf(shape))
          if (verb === 'takes' || String(value) !== 'null') offers.add(`${fact} as ${value}`);
        if (verb === 'takes' && isNeeded)
          needs.set(fact, path.includes('.') ? fact.replace(/\.[^.]*$/, '') : route);
      };
      offers.add(route);
      for (const { name, in: place, required, schema } of parameters)
        if (place !== 'path') walk(schema, `?${name}`, required, note('takes'));
      walk(jsonOf(requestBody), 'body', false, note('takes'));
      const reply = jsonOf(responses[200] ?? responses[201] ?? responses[202]) ?? {};
      // An empty shape promises nothing, not even JSON.
      if (Object.keys(reply).length > 0) walk(reply, 'reply', false, note('gives'));
    }
  }
  return { offers, needs };
}

/** What a program written against `released` would trip over. */
export function apiBreaks(released, current) {
  const [before, now] = [released, current].map(factsOf);
  const gone = [...before.offers].filter((fact) => !now.offers.has(fact));
  const added = [...now.needs].filter(
    ([fact, holder]) => !before.needs.has(fact) && before.offers.has(holder),
  );
  return [...gone.map((fact) => `No longer: ${fact}`), ...added.map(([fact]) => `Now required: ${fact}`)];
}
