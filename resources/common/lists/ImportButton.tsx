import UploadIcon from '@mui/icons-material/FileUploadOutlined';
import { Button } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { RECORD_KINDS, subjectOf } from '../../../domain/booking/importFile.ts';

/** Nothing, for a list that no file can add to. */
export function ImportButton({ list }: { list: string }): ReactNode {
  const translate = useTranslate();
  const kind = (['orders', ...RECORD_KINDS] as const).find((each) => each === list);
  if (!kind || !mayI(subjectOf(kind), 'create')) return null;
  return (
    <Button
      size="small"
      color="secondary"
      startIcon={<UploadIcon />}
      component={Link}
      to={`/admin/${kind}/import`}
    >
      {translate('import.action')}
    </Button>
  );
}
