import * as z from 'zod';
import type { Settings } from '../../../../domain/settings/index.ts';
import { callService } from '../../platform/outside/callService.ts';
import { IS_ON, watched } from '../../platform/outside/states.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';

const NO_ROWS = '1 = 0';

const baseOf = ({ superset_url }: Settings): string => (superset_url ?? '').replace(/\/+$/, '');

/** Superset takes a clause as raw SQL, and with none at all it shows everything. */
function rowRule({ companyIds, areaIds }: Viewer): string {
  const among = (column: string, ids: number[]): string =>
    ids.length > 0 ? `${column} IN (${ids.map(Number).join()})` : NO_ROWS;
  if (companyIds) return among('company_id', companyIds);
  return areaIds ? among('service_area_id', areaIds) : '1 = 1';
}

async function guestToken(settings: Settings, user: object, clause: string): Promise<string> {
  const url = `${baseOf(settings)}/api/v1/security`;
  const secret = settings.superset_password ?? '';
  const { access_token } = await callService({
    url: `${url}/login`,
    body: { username: settings.superset_user, password: secret, provider: 'db' },
    answer: z.object({ access_token: z.string() }),
    secret,
  });
  const headers = { authorization: `Bearer ${access_token}`, referer: `${baseOf(settings)}/` };
  let cookies: string[] = [];
  const { result } = await callService({
    url: `${url}/csrf_token/`,
    headers,
    answer: z.object({ result: z.string() }),
    onHeaders: (reply) => {
      cookies = reply.getSetCookie().map((cookie) => cookie.replace(/;.*/, ''));
    },
  });
  const { token } = await callService({
    url: `${url}/guest_token/`,
    headers: { ...headers, 'x-csrftoken': result, cookie: cookies.join('; ') },
    body: { user, resources: [{ type: 'dashboard', id: settings.superset_dashboard }], rls: [{ clause }] },
    answer: z.object({ token: z.string() }),
  });
  return token;
}

export const trySuperset = (settings: Settings): Promise<string> =>
  guestToken(settings, { username: 'waybill-test', first_name: 'Waybill', last_name: '' }, NO_ROWS);

export async function supersetToken(reading: Reading, viewer: Viewer): Promise<{ token: string }> {
  const settings = await settingsFor(reading);
  if (!IS_ON.superset(settings)) throw conflict('integration_off');
  const user = { username: `waybill-${viewer.id}`, first_name: viewer.name, last_name: '' };
  return { token: await watched(reading, 'superset', () => guestToken(settings, user, rowRule(viewer))) };
}

/** What the console is to embed, if anything. */
export async function supersetDashboard(
  reading: Reading,
): Promise<{ url: string | null; id: string | null }> {
  const settings = await settingsFor(reading);
  return IS_ON.superset(settings)
    ? { url: baseOf(settings), id: settings.superset_dashboard ?? null }
    : { url: null, id: null };
}
