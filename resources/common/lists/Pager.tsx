import { TablePagination } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';

interface Props {
  count: number;
  /** From 0. */
  page: number;
  size: number;
  onPage: (page: number) => void;
}

/** For a table that is no resource's list. It shows only when there is a second page. */
export function Pager({ count, page, size, onPage }: Props): ReactNode {
  const translate = useTranslate();
  if (count <= size) return null;
  return (
    <TablePagination
      component="div"
      count={count}
      page={page}
      rowsPerPage={size}
      rowsPerPageOptions={[]}
      onPageChange={(_event, next) => onPage(next)}
      labelDisplayedRows={({ from, to }) =>
        translate('ra.navigation.page_range_info', { offsetBegin: from, offsetEnd: to, total: count })
      }
      getItemAriaLabel={(type) => translate(`ra.navigation.${type}`)}
    />
  );
}
