import type { Reply } from '../domain/api/calls.ts';
import type { Rota } from '../domain/firm/rota.ts';
import { call } from './http.ts';

export const fetchRota = (cityId: number, day: string | null): Promise<Rota> =>
  call('GET /rota', { query: { city_id: cityId, day: day || undefined } });

export const copyWeek = (
  city_id: number,
  from: string,
  to: string,
): Promise<Reply<'POST /shifts/any/copy_week'>> =>
  call('POST /shifts/any/copy_week', { body: { city_id, from, to } });
