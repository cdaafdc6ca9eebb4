export type ToWorker = { kind: 'query'; sql: string; params: unknown[] } | { kind: 'close' };

export interface QueryReply {
  command: string;
  rowCount: number;
  rows: unknown[];
}

export type FromWorker =
  | { kind: 'reply'; reply: QueryReply }
  | { kind: 'failure'; message: string; code?: string; constraint?: string }
  | { kind: 'breakdown'; message: string }
  | { kind: 'notification'; payload: string };
