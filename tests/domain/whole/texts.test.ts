import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import english from 'ra-language-english';
import french from 'ra-language-french';
import { describe, expect, test } from 'vitest';
import { fieldsOf } from '../../../domain/entities/entity.ts';
import { ENTITIES } from '../../../domain/entities/index.ts';
import { EVENT_TYPES } from '../../../domain/orders/events.ts';
import { ORDER_STATUSES } from '../../../domain/orders/lifecycle.ts';
import { moneyReason } from '../../../domain/orders/moneyLines.ts';
import { SETTING_CODES, SETTING_GROUPS } from '../../../domain/settings/index.ts';
import { LANGUAGES } from '../../../domain/text/languages.ts';
import { choiceKeys } from '../../../resources/common/fields/choiceKeys.ts';

const root = join(import.meta.dirname, '../../..');
const filesIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true }).map((file) => join(root, folder, file));
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const entriesOf = (language) => filesIn(`i18n/${language}`).flatMap((file) => Object.entries(readJson(file)));
const flat = (tree, prefix = '') =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flat(value, `${prefix}${key}.`),
  );
const placeholders = (text) =>
  [...new Set(text.match(/%\{\w+\}/g))].filter((name) => name !== '%{smart_count}').sort();
const shapesOf = (entries) => Object.fromEntries(entries.map(([key, text]) => [key, placeholders(text)]));

const texts = Object.fromEntries(entriesOf('en'));
const keys = Object.keys(texts);
const source = ['domain', 'server', 'src', 'resources', 'dataProviders']
  .flatMap(filesIn)
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => readFileSync(file, 'utf8').replace(/^import [^;]*;/gm, ''))
  .join('\n');
const found = (pattern) => [...new Set([...source.matchAll(pattern)].map(([, match]) => match))];
const missing = (wanted) => wanted.filter((key) => !(key in texts));

describe.each(LANGUAGES)('%s', (language) => {
  test('has every text once, with the same placeholders as English', () => {
    const entries = entriesOf(language);
    expect(shapesOf(entries)).toEqual(shapesOf(Object.entries(texts)));
    expect(entries.map(([key]) => key).filter((key, index, all) => all.indexOf(key) !== index)).toEqual([]);
    expect(entries.filter(([, text]) => !text.trim())).toEqual([]);
  });

  test('has loaders that read its own texts', () => {
    for (const loader of [`i18n/${language}.ts`, `i18n/late/${language}.ts`])
      expect(readFileSync(join(root, loader), 'utf8'), loader).toContain(`./${language}/*`);
  });

  test('has each of react-admin’s texts', () => {
    const own = { en: english, fr: french }[language] ?? readJson(join(root, `i18n/ra/${language}.json`));
    expect(flat(own).map(([key]) => key)).toEqual(expect.arrayContaining(flat(english).map(([key]) => key)));
  });
});

describe('no text is missing', () => {
  test('that the code names', () => {
    const named = found(
      /(?:translate\((?:\w+, )?|\b(?:label|title|failed|done|action|text|help)(?:: |=))['"]([a-z_]+\.[\w.-]+)['"]/g,
    );
    expect(named.length).toBeGreaterThan(200);
    expect(missing(named.filter((key) => !key.startsWith('ra.')))).toEqual([]);
  });

  test('for a refusal', () => {
    const codes = found(/(?:conflict\(|forbidden\(|notFound\(|Refusal\(\d+, )'(\w+)'/g);
    expect(missing(codes.map((code) => `errors.${code}`))).toEqual([]);
    expect(
      missing(found(/invalid\(\{ [\w.'[\]]+: \[?'(\w+)'/g).map((fault) => `errors.field.${fault}`)),
    ).toEqual([]);
  });

  test('for a type of event, or a reason for a charge or for pay', () => {
    const reasons = moneyReason.options.filter((reason) => reason !== 'collected');
    expect(missing(EVENT_TYPES.map((type) => `orders.log.${type}`))).toEqual([]);
    expect(missing(reasons.map((reason) => `orders.money.${reason}`))).toEqual([]);
  });

  test('for a status or any other choice that a list or a log shows', () => {
    const unworded = ENTITIES.flatMap(({ name, writable, readOnly }) =>
      fieldsOf({ ...writable, ...readOnly })
        .flatMap(({ choices = [], codes }) => (codes ? [] : choices))
        .filter((choice) => !choiceKeys(name, choice).some((key) => key in texts))
        .map((choice) => `${name}: ${choice}`),
    );
    expect([...unworded, ...missing(ORDER_STATUSES.map((status) => `status.${status}`))]).toEqual([]);
  });

  test('for a setting', () => {
    const wanted = SETTING_CODES.flatMap((code) => [`settings.${code}.label`, `settings.${code}.help`]);
    expect(
      missing([...wanted, ...Object.keys(SETTING_GROUPS).map((group) => `settings.groups.${group}`)]),
    ).toEqual([]);
  });

  test('for an entity, or a field that its list or form shows', () => {
    for (const { name, writable, columns, filters } of ENTITIES.filter(
      (entity) => entity.name !== 'orders',
    )) {
      const shown = [...fieldsOf(writable).map((field) => field.name), ...columns, ...filters];
      const unlabelled = shown.filter(
        (field) => missing([`fields.${field}`, `resources.${name}.fields.${field}`]).length === 2,
      );
      expect([...missing([`resources.${name}.name`]), ...unlabelled], name).toEqual([]);
    }
  });
});

test('no text is unused: the code names it whole, or has a template for it and the words that fill it in', () => {
  const words = new Set(found(/([\w-]+)/g));
  const isWord = (part) =>
    part.split('.').every((word) => words.has(word) || word.split('_').every((piece) => words.has(piece)));
  const templates = found(/`([a-z_]+\.[\w.-]*\$\{[^`]*)`/g).map(
    (template) => new RegExp(`^${template.replaceAll('.', '\\.').replace(/\$\{[^}]*\}/g, '(.+)')}$`),
  );
  const isUsed = (key) =>
    source.includes(`'${key}'`) ||
    source.includes(`"${key}"`) ||
    templates.some((template) => template.exec(key)?.slice(1).every(isWord));
  expect(keys.filter((key) => !isUsed(key))).toEqual([]);
});
