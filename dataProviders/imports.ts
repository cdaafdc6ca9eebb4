import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type {
  ImportChoices,
  ImportPreview,
  ImportResult,
  ImportRun,
  RecordsResult,
} from '../domain/booking/import.ts';
import type { ImportKind } from '../domain/booking/importFile.ts';
import { call, callRaw } from './http.ts';

export interface Upload {
  /** Tells one choice of a file from the next. */
  key: number;
  file: File;
  kind: ImportKind;
  /** The site that orders leave from, or the city of other records. */
  ownerId: number;
  /** Whose the orders are, at the firm's warehouse. */
  companyId?: number;
  choices: ImportChoices;
}

function formOf({ file, choices }: Upload): FormData {
  const form = new FormData();
  form.set('choices', JSON.stringify(choices));
  form.set('file', file);
  return form;
}

export function sendImport(upload: Upload): Promise<ImportResult | RecordsResult> {
  const [{ kind, ownerId }, sent] = [upload, { body: formOf(upload) }];
  return kind === 'orders'
    ? call('POST /orders/import', { query: { place_id: ownerId, company_id: upload.companyId } }, sent)
    : call(`POST /${kind}/import`, { query: { city_id: ownerId } }, sent);
}

export function badRowsOf(upload: Upload): Promise<Response> {
  const [{ kind, ownerId }, sent] = [upload, { body: formOf(upload) }];
  return kind === 'orders'
    ? callRaw(
        'POST /orders/import/bad_rows',
        { query: { place_id: ownerId, company_id: upload.companyId } },
        sent,
      )
    : callRaw(`POST /${kind}/import/bad_rows`, { query: { city_id: ownerId } }, sent);
}

function previewOf(upload: Upload, signal: AbortSignal): Promise<ImportPreview> {
  const [{ kind, ownerId }, sent] = [upload, { body: formOf(upload), signal }];
  return kind === 'orders'
    ? call(
        'POST /orders/import/preview',
        { query: { place_id: ownerId, company_id: upload.companyId } },
        sent,
      )
    : call(`POST /${kind}/import/preview`, { query: { city_id: ownerId } }, sent);
}

export const endImport = (id: number, how: 'cancel' | 'undo'): Promise<ImportRun> =>
  call(`PUT /imports/{id}/${how}`, { params: { id } });

export const useImportPreview = (upload: Upload): UseQueryResult<ImportPreview> =>
  useQuery({
    queryKey: ['imports', 'preview', upload.key, upload.ownerId, upload.companyId, upload.choices],
    queryFn: ({ signal }) => previewOf(upload, signal),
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
