import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ImportChoices, ImportPreview, ImportResult, ImportRun } from '../domain/booking/import.ts';
import { call, callRaw } from './http.ts';

export interface Upload {
  /** Tells one choice of a file from the next. */
  key: number;
  file: File;
  placeId: number;
  choices: ImportChoices;
}

function formOf({ file, choices }: Upload): FormData {
  const form = new FormData();
  form.set('choices', JSON.stringify(choices));
  form.set('file', file);
  return form;
}

export const importOrders = (upload: Upload): Promise<ImportResult> =>
  call('POST /orders/import', { query: { place_id: upload.placeId } }, { body: formOf(upload) });

export const badRowsOf = (upload: Upload): Promise<Response> =>
  callRaw('POST /orders/import/bad_rows', { query: { place_id: upload.placeId } }, { body: formOf(upload) });

export const endImport = (id: number, how: 'cancel' | 'undo'): Promise<ImportRun> =>
  call(`PUT /imports/{id}/${how}`, { params: { id } });

export const usePreview = (upload: Upload): UseQueryResult<ImportPreview> =>
  useQuery({
    queryKey: ['imports', 'preview', upload.key, upload.placeId, upload.choices],
    queryFn: ({ signal }) =>
      call(
        'POST /orders/import/preview',
        { query: { place_id: upload.placeId } },
        { body: formOf(upload), signal },
      ),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    retry: false,
    gcTime: 0,
  });

/** A site's latest imports. They are watched while one runs, or while `isBusy`. */
export const useImportRuns = (placeId: number, isBusy: boolean): UseQueryResult<ImportRun[]> =>
  useQuery({
    queryKey: ['imports', 'runs', placeId],
    queryFn: () => call('GET /imports', { query: { place_id: placeId } }),
    refetchInterval: ({ state }) =>
      isBusy || state.data?.some((run) => run.state === 'running') ? 700 : false,
  });
