import { Link } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { useWayBack } from '../lists/useWayBack.ts';

interface Choices {
  /** The id of the one record that there is to choose. */
  only?: number;
  /** With none to choose, a link to make one. */
  makeOne: ReactElement | false;
}

export function useChoices(target: string, filter?: Record<string, unknown>): Choices {
  const translate = useTranslate();
  const back = useWayBack();
  const { data, total } = useGetList(`choices/${target}`, { pagination: { page: 1, perPage: 1 }, filter });
  return {
    only: total === 1 ? data?.[0]?.id : undefined,
    makeOne: total === 0 && mayI(target, 'create') && (
      <Link component={RouterLink} to={`/admin/${target}/create`} state={{ back }}>
        {translate('common.none_to_choose')}
      </Link>
    ),
  };
}
