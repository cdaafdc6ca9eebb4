import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, useTranslate } from 'react-admin';
import { type DocumentReport, documentReport } from '../../domain/entities/document.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useLabels } from '../common/fields/labels.ts';
import { FieldColumn } from '../common/lists/RecordTable.tsx';
import { DocumentChip } from './DocumentState.tsx';

type Props = { document: DocumentReport };

const Kind = ({ document: { kind, name } }: Props): string => {
  const labels = useLabels('documents');
  return kind === 'other' && name ? name : labels.choice(kind);
};

const LastDay = ({ document }: Props): string => useFormat().plainDate(document.expires_on);

function State({ document: { state } }: Props): ReactElement {
  const translate = useTranslate();
  if (state && state !== 'valid') return <DocumentChip state={state} />;
  return (
    <Typography variant="inherit" color="textSecondary">
      {translate(state ? 'choices.valid' : 'fields.replaced')}
    </Typography>
  );
}

const column = (source: string, Cell: (props: Props) => ReactElement | string): ReactElement => (
  <DataTable.Col<DocumentReport>
    key={source}
    source={source}
    label={`fields.${source}`}
    render={(document) => <Cell document={document} />}
  />
);

export const DOCUMENT_COLUMNS = [
  column('kind', Kind),
  <FieldColumn key="reference" entity={documentReport} name="reference" />,
  column('expires_on', LastDay),
  column('state', State),
];
