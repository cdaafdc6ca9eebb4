import type { Readable } from 'node:stream';

/** A folder or a bucket. Names are paths within it, and a file has its name only once it is whole and durable. */
export interface FileStore {
  /** Where it is, as an operator would name it. */
  place: string;
  put: (name: string, content: Uint8Array) => Promise<void>;
  /** Copies in a file from this machine's disk. */
  putFile: (name: string, path: string) => Promise<void>;
  /** Each gives nothing if there is no such file. */
  read: (name: string) => Promise<Buffer | undefined>;
  open: (name: string) => Promise<Readable | undefined>;
  /** The files directly in `folder`, or at the top, by their last names. */
  list: (folder?: string) => Promise<string[]>;
  /** Succeeds if there is no such file. */
  remove: (name: string) => Promise<void>;
}

/** How many files are read or written at a time. */
export const FILES_AT_ONCE = 4;

/** It may be back soon, unlike a place that is mistyped or refuses our keys. */
export class PlaceDown extends Error {}
