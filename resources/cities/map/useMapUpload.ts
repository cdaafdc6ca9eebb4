import { useRef } from 'react';
import { useTranslate } from 'react-admin';
import { uploadMap } from '../../../dataProviders/maps.ts';
import { LARGEST_MAP_BYTES, LARGEST_MAP_MB } from '../../../domain/geo/maps.ts';
import { useCommand } from '../../common/commands/useCommand.ts';

export interface MapUpload {
  send: (file: File) => void;
  isSending: boolean;
  stop: () => void;
}

/** A file over the limit is refused here, as a browser would send it all before it read the server's refusal. */
export function useMapUpload(cityId: number): MapUpload {
  const translate = useTranslate();
  const sending = useRef<AbortController>(null);
  async function upload(file: File): Promise<void> {
    if (file.size > LARGEST_MAP_BYTES)
      throw new Error(translate('errors.map_too_large', { limit: LARGEST_MAP_MB }));
    sending.current = new AbortController();
    const { signal } = sending.current;
    await uploadMap(cityId, file, signal).catch((error: unknown) => signal.aborted || Promise.reject(error));
  }
  const { mutate, isPending } = useCommand(upload, { failed: 'maps.not_added', changes: ['maps'] });
  return { send: mutate, isSending: isPending, stop: () => sending.current?.abort() };
}
