import { useQuery } from '@tanstack/react-query';
import { call } from '../../../dataProviders/http.ts';
import type { SecretsHealth } from '../../../domain/platform/health.ts';

export const useSecrets = (): SecretsHealth | undefined =>
  useQuery({ queryKey: ['secrets'], queryFn: () => call('GET /health/secrets'), gcTime: 0 }).data;
