import Lapsed from '@mui/icons-material/ErrorOutlineOutlined';
import Expiring from '@mui/icons-material/ScheduleOutlined';
import { Chip } from '@mui/material';
import type { ReactNode } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import type { DocumentReport, DocumentState } from '../../domain/entities/document.ts';
import { useFormat } from '../../src/ui/format.ts';

/** Only trouble gets a chip. With `lastDay`, it says when. */
export function DocumentChip({
  state,
  lastDay,
  isShort,
}: {
  state: DocumentState | null;
  lastDay?: string | null;
  /** For a narrow column. What it would have said is then its tooltip. */
  isShort?: boolean;
}): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  if (state !== 'lapsed' && state !== 'expiring') return null;
  const text = lastDay
    ? translate(`vehicles.${state}_on`, { day: format.plainDate(lastDay) })
    : translate(`choices.${state}`);
  return (
    <Chip
      size="small"
      variant="outlined"
      color={state === 'lapsed' ? 'error' : 'warning'}
      icon={state === 'lapsed' ? <Lapsed /> : <Expiring />}
      label={isShort ? translate('fields.document_id') : text}
      title={text}
    />
  );
}

/** The rows of a list share this one read. */
const IN_TROUBLE = {
  filter: { state: ['lapsed', 'expiring'], vehicle_id: null },
  sort: { field: 'expires_on', order: 'ASC' },
  pagination: { page: 1, perPage: 1000 },
} as const;

/** The first of a driver's documents to run out, if it has or soon will. */
export function DriverDocumentChip({
  driverId,
  isShort,
}: {
  driverId: number;
  isShort?: boolean;
}): ReactNode {
  const first = useGetList<DocumentReport>('documents', IN_TROUBLE).data?.find(
    ({ user_id }) => user_id === driverId,
  );
  return first && <DocumentChip state={first.state} lastDay={first.expires_on} isShort={isShort} />;
}
