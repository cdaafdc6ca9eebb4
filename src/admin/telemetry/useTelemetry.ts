import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { useLocation } from 'react-router';
import { call } from '../../../dataProviders/http.ts';
import { pageName } from '../../../domain/platform/pageName.ts';

/** Runs what `start` loads while the component is on show. A chunk that a blocker stops must not harm the console. */
function whileShown(start: (signal: AbortSignal) => Promise<unknown>): () => void {
  const controller = new AbortController();
  start(controller.signal).catch(console.warn);
  return () => controller.abort();
}

/** For the signed-in console alone. Each tool's code is fetched only when it is on, and stops at sign-out. */
export function useTelemetry(): void {
  const { data } = useQuery({
    queryKey: ['telemetry'],
    queryFn: () => call('GET /telemetry'),
    meta: { tables: ['object_settings'] },
  });
  const { errors, openreplay } = data ?? {};
  const first = useRef(data);
  first.current ??= data;
  const [trackPage, setTrackPage] = useState<(page: string) => void>();
  const page = pageName(useLocation().pathname);

  useEffect(() => {
    if (errors) return whileShown(async (signal) => (await import('./reportErrors.ts')).reportErrors(signal));
  }, [errors]);

  useEffect(() => {
    // The page's policy lets it reach no other address until it is loaded again.
    if (!openreplay || openreplay.url !== first.current?.openreplay?.url) return;
    return whileShown(async (signal) => {
      const { startAnalytics, startRecording } = await import('./openReplay.ts');
      if (signal.aborted) return;
      const track = openreplay.analytics ? startAnalytics(openreplay, signal) : undefined;
      setTrackPage(() => track);
      if (openreplay.recording) await startRecording(openreplay, signal);
    });
  }, [openreplay]);

  useEffect(() => trackPage?.(page), [trackPage, page]);
}
