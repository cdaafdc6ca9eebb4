import type { Input, Operation, Reply } from '../domain/api/calls.ts';
import { callRaw } from './http.ts';

/** What a change to the books makes stale. */
export const BOOKS = ['statements', 'payments'];

export interface Paged<T> {
  rows: T[];
  total: number;
}

/** A page of a list that is no resource's. */
export async function callPage<O extends Operation>(
  operation: O,
  input: Input<O>,
): Promise<Paged<Reply<O> extends (infer T)[] ? T : never>> {
  const response = await callRaw(operation, input);
  return { rows: await response.json(), total: Number(response.headers.get('content-range')?.split('/')[1]) };
}
