import { QueryClient } from '@tanstack/react-query';
import { isUnanswered } from './writeOnce.ts';

const READ_RETRIES = 5;
const RETRY_MILLISECONDS = 3000;

/** Reads are retried. Writes never are, and fail at once when offline instead of waiting unseen. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // A refusal would only be repeated, and GraphQL has retried by itself.
      retry: (failures, error) => failures < READ_RETRIES && isUnanswered(error),
      retryDelay: RETRY_MILLISECONDS,
      networkMode: 'always',
    },
    mutations: { networkMode: 'always' },
  },
});
