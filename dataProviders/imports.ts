import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ImportChoices, ImportResult, ImportRun, Preview } from '../domain/booking/import.ts';
import { API, call, request } from './http.ts';

export interface Upload {
  /** Tells one choice of a file from the next. */
  key: number;
  file: File;
  placeId: number;
  choices: ImportChoices;
}

function send({ file, placeId, choices }: Upload, path: string, signal?: AbortSignal): Promise<Response> {
  const body = new FormData();
  body.set('choices', JSON.stringify(choices));
  body.set('file', file);
  return request(`${API}/orders/import${path}?place_id=${placeId}`, { method: 'POST', body, signal });
}

export const importOrders = async (upload: Upload): Promise<ImportResult> => (await send(upload, '')).json();
export const badRowsOf = (upload: Upload): Promise<Response> => send(upload, '/bad_rows');
export const importTemplate = (): Promise<Response> => request(`${API}/orders/import/template`);
export const endImport = (id: number, how: 'cancel' | 'undo'): Promise<ImportRun> =>
  call('PUT', `/imports/${id}/${how}`);

export const usePreview = (upload: Upload): UseQueryResult<Preview> =>
  useQuery({
    queryKey: ['imports', 'preview', upload.key, upload.placeId, upload.choices],
    queryFn: async ({ signal }) => (await send(upload, '/preview', signal)).json(),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    retry: false,
    gcTime: 0,
  });

/** A site's latest imports. They are watched while one runs, or while `isBusy`. */
export const useImportRuns = (placeId: number, isBusy: boolean): UseQueryResult<ImportRun[]> =>
  useQuery({
    queryKey: ['imports', 'runs', placeId],
    queryFn: () => call<ImportRun[]>('GET', `/imports?place_id=${placeId}`),
    refetchInterval: ({ state }) =>
      isBusy || state.data?.some((run) => run.state === 'running') ? 700 : false,
  });
