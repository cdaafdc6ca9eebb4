import { QueryClient } from '@tanstack/react-query';
import { HttpError } from 'ra-core';

const READ_RETRIES = 5;
const RETRY_MILLISECONDS = 3000;

/** A refusal would only be repeated, and GraphQL has retried by itself. */
const mayPass = (error: unknown): boolean =>
  error instanceof HttpError && (error.status === 0 || error.status >= 500);

/** Reads are retried. Writes never are, and fail at once when offline instead of waiting unseen. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (failures, error) => failures < READ_RETRIES && mayPass(error),
      retryDelay: RETRY_MILLISECONDS,
      networkMode: 'always',
    },
    mutations: { networkMode: 'always' },
  },
});
