import { useTranslate } from 'react-admin';
import type { Run } from '../../domain/entities/run.ts';

/** Its alias, or else the number that it goes by. */
export function useRunName(): (run: Pick<Run, 'id' | 'route_alias'>) => string {
  const translate = useTranslate();
  return (run) => run.route_alias ?? translate('runs.unnamed', { number: run.id });
}
