import type { BankColumn } from '../../../../domain/billing/bankFile.ts';
import {
  cutTo,
  LARGEST_BANK_FILE,
  MOST_BANK_COLUMNS,
  MOST_BANK_ROWS,
} from '../../../../domain/billing/bankFile.ts';
import type { BankChoices, BankFile, BankLine } from '../../../../domain/billing/bankLines.ts';
import { nth } from '../../../../domain/collections/lists.ts';
import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import type { FieldFault, TextParams } from '../../platform/refusals/refusal.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { contentHash } from '../../platform/routes/idempotency.ts';
import { BadCell } from '../../platform/tables/BadCell.ts';
import { currencyIn } from '../../platform/tables/currencies.ts';
import { dateOrderOf } from '../../platform/tables/days.ts';
import { plain, TOP_ROWS, tidy } from '../../platform/tables/header.ts';
import type { DecimalMark } from '../../platform/tables/numbers.ts';
import { decimalMarkIn } from '../../platform/tables/numbers.ts';
import { readText } from '../../platform/tables/readText.ts';
import { dayIn, isAmount, isDay, signedAmount } from './cells.ts';
import { directionOf, isSumLabel, isUnbooked, knownHeading } from './headings.ts';
import { bankLayout, columnDoubt, type FileRow, type Layout, MONEY } from './layout.ts';

export interface BankOptions extends Pick<BankChoices, 'date_order' | 'decimal_mark'> {
  country: string;
  /** Of a line that names none. */
  currency: string;
  columns?: BankColumn[];
}

export interface ReadBankFile
  extends Pick<BankFile, 'columns' | 'date_order' | 'date_example' | 'left_aside'> {
  doubt?: { about: NonNullable<BankFile['question']>['about']; key: string; params?: TextParams };
  lines: BankLine[];
  faults: { row: number; fault: FieldFault; cell: string }[];
}

/** More than any bank sends with a payment. */
const LONGEST_TEXT = 500;
/** How an XLSX, an XLS and a PDF file begin. */
const NOT_TEXT = ['504b0304', 'd0cf11e0', '25504446'];
const LARGEST_AMOUNT = 1e13;

export const bankFileTooLarge = (): Refusal =>
  new Refusal(413, 'import_too_large', { limit: LARGEST_BANK_FILE / 2 ** 20 });

function rowsIn(bytes: Buffer): { all: FileRow[]; hasDecimalPoint: boolean } {
  if (bytes.length > LARGEST_BANK_FILE) throw bankFileTooLarge();
  if (!/\S/.test(bytes.toString('latin1'))) throw new Refusal(422, 'import_empty');
  if (NOT_TEXT.includes(bytes.toString('hex', 0, 4))) throw new Refusal(422, 'bank_not_csv');
  const { rows, hasDecimalPoint } = readText(
    bytes,
    (cell) =>
      Boolean(knownHeading(cell.trim())) ||
      isDay(cell.trim()) ||
      (/[.,]\d\d/.test(cell) && isAmount(cell.trim())),
  );
  if (rows.some((values) => values.slice(MOST_BANK_COLUMNS).some(Boolean)))
    throw new Refusal(413, 'import_too_many_columns', { limit: MOST_BANK_COLUMNS });
  // Some banks write ="0012", so that a spreadsheet keeps it as text.
  const cellOf = (value: string): string =>
    tidy(value)
      .replace(/^="(.*)"$/, '$1')
      .replace(/\s+/g, ' ');
  const all = rows
    .map((values, at) => ({ row: at + 1, values: values.slice(0, MOST_BANK_COLUMNS).map(cellOf) }))
    .filter(({ values }) => values.some(Boolean));
  if (all.length > MOST_BANK_ROWS + TOP_ROWS) throw tooManyLines();
  return { all, hasDecimalPoint };
}

const tooManyLines = (): Refusal => new Refusal(413, 'import_too_many_rows', { limit: MOST_BANK_ROWS });

/** Reads the rows of one file, all by the same conventions. */
class LineReader {
  readonly dates: ReturnType<typeof dateOrderOf>;
  private readonly mark: DecimalMark | undefined;
  /** Where amounts have their own signs, a mark beside them adds nothing. */
  private readonly isSigned: boolean;
  /** In Spain, C beside A is a "cargo" and not a credit. */
  private readonly hasCargos: boolean;
  private readonly counts = new Map<string, number>();
  /** The last that was read, for the message if it could not be. */
  cell = '';

  constructor(
    private readonly layout: Layout,
    private readonly options: BankOptions,
    hasDecimalPoint: boolean,
  ) {
    const all = (...kinds: BankColumn[]): string[] =>
      [...new Set(layout.rows.flatMap((row) => this.cells(row, ...kinds)))].map((cell) => cell.slice(0, 40));
    this.dates = dateOrderOf(all('date'), options.country, options.date_order);
    this.mark =
      options.decimal_mark ??
      decimalMarkIn(
        all(...MONEY, 'balance').filter((cell) => !isDay(cell)),
        hasDecimalPoint,
      );
    this.isSigned = all('amount').some((cell) => /^\D*-\D*\d/.test(cell));
    this.hasCargos = all('direction').map(plain).includes('a');
  }

  private cells({ values }: FileRow, ...kinds: BankColumn[]): string[] {
    return values.filter((cell, index) => cell && kinds.includes(this.layout.columns[index] ?? 'unused'));
  }

  private take(row: FileRow, kind: BankColumn): string {
    this.cell = this.cells(row, kind)[0] ?? '';
    return this.cell;
  }

  private number(row: FileRow, kind: BankColumn): number {
    const cell = this.take(row, kind);
    return /^[-–]?$/.test(cell) ? 0 : signedAmount(cell, this.mark);
  }

  /** Below 0 for money going out. */
  private amountOf(row: FileRow): number {
    const { columns } = this.layout;
    if (columns.includes('paid_in'))
      return this.number(row, 'paid_in') - Math.abs(this.number(row, 'paid_out'));
    const amount = this.number(row, 'amount');
    if (this.isSigned || amount <= 0 || !columns.includes('direction')) return amount;
    const mark = this.take(row, 'direction');
    const direction = this.hasCargos && plain(mark) === 'c' ? -1 : directionOf(mark);
    if (!direction) throw new BadCell('credit_or_debit');
    return amount * direction;
  }

  private currencyOf(row: FileRow): string {
    const { headings, columns } = this.layout;
    const cell = this.take(row, 'currency');
    const named = [
      cell.toUpperCase(),
      ...this.cells(row, ...MONEY),
      ...headings.filter((_, index) => MONEY.includes(nth(columns, index))),
    ];
    return named.map(currencyIn).find(Boolean) ?? this.options.currency;
  }

  /**
   * A line is known by its day, money and words, and by how many like it come before it. Only ASCII counts, as the
   * encoding of a short file may be told otherwise than that of a long one.
   */
  private keyOf(row: FileRow, ...facts: (string | number)[]): string {
    const words = this.cells(row, 'payer', 'text').map((cell) =>
      cell.replace(/[^a-z\d]/gi, '').toLowerCase(),
    );
    const hash = contentHash([facts, words.filter(Boolean).toSorted()]).slice(0, 24);
    const count = (this.counts.get(hash) ?? 0) + 1;
    this.counts.set(hash, count);
    return `${hash}.${count}`;
  }

  /** Nothing for a title, a footer or a balance. */
  read(row: FileRow): BankLine | 'aside' | undefined {
    const [date = ''] = this.cells(row, 'date');
    const words = this.cells(row, 'payer', 'text');
    const isDated = /^\d/.test(date) || isDay(date);
    if (isDated ? words.length > 0 && words.every(isSumLabel) : row.values.some(isSumLabel)) return undefined;
    if (!isDated && !this.cells(row, ...MONEY).some(isAmount)) return undefined;
    // Every cell after a stray separator is in the wrong column.
    this.cell = row.values.slice(this.layout.columns.length).find(Boolean) ?? '';
    if (this.cell) throw new BadCell('extra_cells');

    if (this.cells(row, ...MONEY).length === 0 && isDay(date)) throw new BadCell('no_amount');

    const major = this.amountOf(row);
    if (major === 0) return undefined;
    if (major < 0 || this.cells(row, 'status').some(isUnbooked) || isUnbooked(date)) return 'aside';
    const day = dayIn(this.take(row, 'date'), this.dates.order);
    const currency = this.currencyOf(row);
    const exact = major * minorUnitsPerMajor(currency);
    const amount = Math.round(exact);
    this.cell = String(major);
    if (amount < 1 || amount > LARGEST_AMOUNT || Math.abs(exact - amount) > 0.01)
      throw new BadCell('sum_of_money');
    const joined = (kind: BankColumn): string =>
      cutTo([...new Set(this.cells(row, kind))].join(' '), LONGEST_TEXT);
    return {
      key: this.keyOf(row, day, amount, currency),
      row: row.row,
      day,
      amount,
      currency,
      payer: joined('payer'),
      text: joined('text'),
    };
  }
}

const DOUBTS: Record<string, 'date_order' | 'decimal_mark'> = {
  date_either_way: 'date_order',
  number_either_way: 'decimal_mark',
};

/** The money that came in, in the file's order. It needs no store. */
export function readBankFile(bytes: Buffer, options: BankOptions): ReadBankFile {
  const { all, hasDecimalPoint } = rowsIn(bytes);
  const layout = bankLayout(all, options.columns);
  if (layout.rows.length > MOST_BANK_ROWS) throw tooManyLines();
  const reader = new LineReader(layout, options, hasDecimalPoint);
  const columns = layout.columns.map((holds, index) => ({
    heading: nth(layout.headings, index).slice(0, 80),
    example: layout.rows.find(({ values }) => values[index])?.values[index]?.slice(0, 80) ?? '',
    holds,
  }));
  const empty = {
    columns,
    date_order: reader.dates.order,
    date_example: reader.dates.example,
    left_aside: 0,
    lines: [],
    faults: [],
  };
  const lacking = columnDoubt(layout);
  if (lacking) return { ...empty, doubt: { about: 'columns', key: lacking } };

  const file: ReadBankFile = { ...empty, lines: [], faults: [] };
  for (const row of layout.rows) {
    try {
      const line = reader.read(row);
      if (line === 'aside') file.left_aside++;
      else if (line) file.lines.push(line);
    } catch (error) {
      if (!(error instanceof BadCell)) throw error;
      const cell = reader.cell.slice(0, 80);
      const about = DOUBTS[error.fault[0]];
      if (about) return { ...empty, doubt: { about, key: about, params: { row: row.row, text: cell } } };
      file.faults.push({ row: row.row, fault: error.fault, cell });
    }
  }
  return file;
}
