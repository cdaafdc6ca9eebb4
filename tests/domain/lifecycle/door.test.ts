import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const SERVER = join(import.meta.dirname, '../../../server');
const GUARDED = '(orders|jobs|parcels|stops|runs|money_lines|order_events)';

/** Each finds one way to write to a table that is named in the source. */
const WRITES = [
  `(?:updateTable|insertInto|deleteFrom|mergeInto|insertRows)\\(\\s*'${GUARDED}\\b`,
  `\\b(?:update|insert\\s+into|delete\\s+from|merge\\s+into|truncate)\\s+(?:only\\s+)?"?${GUARDED}\\b`,
  // The rules of a record, with which the generic routes write it.
  '\\bentity: (order|run)\\b',
].map((pattern) => new RegExp(pattern, 'gi'));

/** A write whose table is a variable. */
const WRITES_ANY =
  /(?:updateTable|insertInto|deleteFrom|mergeInto|insertRows|strikeOut)\(\s*[^'\s]|\b(?:update|insert into|delete from) \$\{/;

/** As a whole string, or as the key of a list of columns. */
const NAMES = new RegExp(`[[,]\\s*'${GUARDED}'\\s*[\\],]|\\b${GUARDED}: \\[`, 'g');

function tablesWritten(source) {
  const code = source.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*$/gm, '');
  const patterns = WRITES_ANY.test(code) ? [...WRITES, NAMES] : WRITES;
  return patterns.flatMap((pattern) => [...code.matchAll(pattern)].map((match) => match[1] ?? match[2]));
}

/** Migrations make the tables, and `removeRecord` names them as the ones that it must leave alone. */
const EXEMPT = /^(modules\/lifecycle\/|db\/migrations\/|modules\/platform\/records\/removeRecord\.ts$)/;

const files = readdirSync(SERVER, { recursive: true }).filter((file) => file.endsWith('.ts'));
const sourceOf = (file) => readFileSync(join(SERVER, file), 'utf8');

test('only lifecycle writes orders, jobs, parcels, stops, runs, money lines and events', () => {
  const writers = files.filter((file) => tablesWritten(sourceOf(file)).length > 0);
  expect(writers.filter((file) => !EXEMPT.test(file))).toEqual([]);
  expect(writers).toContain('modules/lifecycle/orders/storeOrders.ts');
});

test('within lifecycle, one file writes a status and one writes money lines', () => {
  const own = files.filter((file) => file.startsWith('modules/'));
  const having = (pattern) => own.filter((file) => pattern.test(sourceOf(file)));
  expect(having(/\bsaveMoves\(/).sort()).toEqual([
    'modules/lifecycle/moves/moveOrders.ts',
    'modules/lifecycle/moves/saveMoves.ts',
  ]);
  expect(having(/(insertInto|insertRows)\('money_lines'|into money_lines/)).toEqual([
    'modules/lifecycle/money/postLines.ts',
  ]);
});

test.each([
  [`db\n  .updateTable('orders as o').set({})`, ['orders']],
  [`insertRows(\n'stops', rows)`, ['stops']],
  ['sql`with gone as (DELETE FROM\n "parcels") select 1`', ['parcels']],
  [`for (const table of ['tickets', 'jobs']) db.deleteFrom(table)`, ['jobs']],
  [`strikeOut(db, words, { runs: ['reordered_by'] })`, ['runs']],
  ['createRecord(work, { entity: run }, fields)', ['run']],
  [`db.selectFrom('orders').forUpdate(); db.updateTable('standing_orders')`, []],
  ['sql`select from orders for no key update of orders`', []],
  ['// We do not update orders here.', []],
])('the check sees what %j writes', (source, tables) => {
  expect(tablesWritten(source)).toEqual(tables);
});
