import type { Rota } from '../domain/firm/rota.ts';
import { call } from './http.ts';

export const fetchRota = (cityId: number, day: string | null): Promise<Rota> =>
  call('GET', `/rota?${new URLSearchParams({ city_id: String(cityId), ...(day && { day }) })}`);

export const copyWeek = (
  city_id: number,
  from: string,
  to: string,
): Promise<{ created: number; skipped: number }> =>
  call('POST', '/shifts/any/copy_week', { city_id, from, to });
