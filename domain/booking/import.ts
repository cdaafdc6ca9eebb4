import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { day, instant, point } from '../entities/fields.ts';
import { GEO_WARNINGS } from '../orders/placement.ts';
import type { ImportField } from './importFile.ts';
import { IMPORT_FIELDS } from './importFile.ts';

export const DATE_ORDERS = ['day_first', 'month_first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const importField = named('ImportField', z.enum(IMPORT_FIELDS));

/** One row's text, as it stands in the file. */
const cells = z.partialRecord(z.enum(IMPORT_FIELDS), z.string());
export type Cells = z.output<typeof cells>;

/** What a person says of a file, where the reader's guess will not do. */
export interface ImportChoices {
  /** By heading. Null leaves a column out. */
  mapping?: Record<string, ImportField | null>;
  /** By row number: text that replaces the file's. */
  fixes?: Record<string, Cells>;
  date_order?: DateOrder;
  /** For times that have no date. */
  day?: string;
  /** Rows that were held for a look, and are right as they were read. */
  accepted?: number[];
  /** Puts every column that nothing reads into the note. */
  keep_unread?: boolean;
}

const importColumnReply = named(
  'ImportColumn',
  z.object({ heading: z.string(), field: importField.nullable(), example: z.string() }),
);
export type Column = z.output<typeof importColumnReply>;

const dateReadingReply = named(
  'DateReading',
  z.object({
    /** Null if there is no way to tell. */
    order: z.enum(DATE_ORDERS).nullable(),
    /** The first date that could be read either way, and the day that it was taken for. */
    example: z.object({ text: z.string(), day: day().nullable() }).nullable(),
    /** The day given to times with no date, if there are any. */
    assumed_day: day().nullable(),
    time_zone: z.string(),
  }),
);
export type DateReading = z.output<typeof dateReadingReply>;

const rowErrorReply = named(
  'RowError',
  z.object({
    /** As a spreadsheet numbers it. */
    row: z.int(),
    field: z.string(),
    message: z.string(),
  }),
);
export type RowError = z.output<typeof rowErrorReply>;

/** What was not read as it stands, though nothing need be wrong. */
const noticeReply = named(
  'ImportNotice',
  z.object({
    kind: z.enum(['skipped', 'guessed', 'unread']),
    /** Null if it is about a column, or the whole file. */
    row: z.int().nullable(),
    /** A field, or the heading of a column that was not read. */
    field: z.string().nullable(),
    message: z.string(),
  }),
);
export type Notice = z.output<typeof noticeReply>;

const previewRowReply = named(
  'PreviewRow',
  z.object({
    row: z.int(),
    cells,
    /** Its main fields as they were understood, in words. */
    read: cells,
    errors: z.array(rowErrorReply),
    notices: z.array(noticeReply),
    /** Its errors are only doubts, which `accepted` ends. */
    held: z.boolean(),
    /** It is not to be booked, as a notice says. */
    skipped: z.boolean(),
    /** Its order or record has been made before, so it will be skipped. */
    known: z.boolean(),
    location: point().nullable(),
    warnings: z.array(z.enum(GEO_WARNINGS)),
    /** The geocoder will be asked once the order is made. */
    can_ask: z.boolean(),
    window_start_at: instant().nullable(),
    window_end_at: instant().nullable(),
  }),
);
export type PreviewRow = z.output<typeof previewRowReply>;

export const importPreviewReply = named(
  'ImportPreview',
  z.object({
    columns: z.array(importColumnReply),
    dates: dateReadingReply,
    /** Those that belong to none of `rows`. */
    notices: z.array(noticeReply),
    /** Where the site is, or else the city. */
    origin: point(),
    rows: z.array(previewRowReply),
  }),
);
export type ImportPreview = z.output<typeof importPreviewReply>;

/** One file's way into the store. It is `stopped` by a cancel, or by a server that went down. */
export const importRunReply = named(
  'ImportRun',
  z.object({
    id: z.int(),
    place_id: z.int(),
    file_name: z.string().nullable(),
    user_name: z.string().nullable(),
    state: z.enum(['running', 'done', 'stopped', 'undone']),
    total: z.int(),
    created: z.int(),
    skipped: z.int(),
    failed: z.int(),
    undone: z.int(),
    /** Its orders that have no driver or run, which an undo cancels. Null while an import runs. */
    waiting: z.int().nullable(),
    created_at: instant(),
  }),
);
export type ImportRun = z.output<typeof importRunReply>;

export const importResultReply = named(
  'ImportResult',
  importRunReply
    .pick({ id: true, state: true, created: true, skipped: true })
    .extend({ errors: z.array(rowErrorReply), notices: z.array(noticeReply) }),
);
export type ImportResult = z.output<typeof importResultReply>;

export const recordsResultReply = named(
  'RecordsImportResult',
  importResultReply
    .omit({ id: true, state: true })
    .extend({ records: z.array(z.object({ row: z.int(), id: z.int(), name: z.string() })) }),
);
export type RecordsResult = z.output<typeof recordsResultReply>;
