import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { callRaw } from '../../dataProviders/http.ts';
import type { Statement } from '../../domain/billing/statements.ts';
import { saveFile } from '../common/commands/saveFile.ts';
import { useCommand } from '../common/commands/useCommand.ts';

export function FileButton({
  statement: { id, number },
  format,
}: {
  statement: Pick<Statement, 'id' | 'number'>;
  format: 'pdf' | 'csv' | 'xlsx';
}): ReactElement {
  const { mutate, isPending } = useCommand(
    () =>
      saveFile(callRaw('GET /statements/{id}', { params: { id }, query: { format } }), `${number}.${format}`),
    { failed: 'common.export_failed' },
  );
  return (
    <Button size="small" loading={isPending} onClick={() => mutate()} sx={{ minWidth: 0 }}>
      {format.toUpperCase()}
    </Button>
  );
}
