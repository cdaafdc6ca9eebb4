import AddIcon from '@mui/icons-material/Add';
import { Alert, Box, Button, Chip } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { ImportPreview } from '../../../domain/booking/import.ts';

/** A shop's export has sixty columns that nobody needs at the door. */
const FEW = 8;

/** Names the columns that nothing reads. With `onKeep`, each can be kept in the note. */
export function UnreadColumns({
  preview,
  onKeep,
}: {
  preview: ImportPreview;
  onKeep?: (headings: string[]) => void;
}): ReactNode {
  const translate = useTranslate();
  const [showsAll, setShowsAll] = useState(false);
  const unread = [
    ...new Map(
      preview.columns.filter(({ field, example }) => !field && example).map((each) => [each.heading, each]),
    ).values(),
  ];
  if (unread.length === 0) return null;
  return (
    <Alert severity="warning">
      {translate(onKeep ? 'import.unread_keep' : 'import.unread')}
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1, mt: 1 }}>
        {unread.slice(0, showsAll ? undefined : FEW).map(({ heading, example }) => (
          <Chip
            key={heading}
            size="small"
            variant="outlined"
            label={`${heading}: ${example}`}
            icon={onKeep && <AddIcon />}
            onClick={onKeep && (() => onKeep([heading]))}
            sx={{ maxWidth: 260 }}
          />
        ))}
        {!showsAll && unread.length > FEW && (
          <Button size="small" color="inherit" onClick={() => setShowsAll(true)}>
            {translate('import.more_columns', { count: unread.length - FEW })}
          </Button>
        )}
        {onKeep && unread.length > 1 && (
          <Button size="small" color="inherit" onClick={() => onKeep(unread.map(({ heading }) => heading))}>
            {translate('import.keep_all')}
          </Button>
        )}
      </Box>
    </Alert>
  );
}

/** What else was passed over or guessed. Unread columns and dates have their own say. */
export function FileNotices({ preview: { notices, columns } }: { preview: ImportPreview }): ReactNode {
  const translate = useTranslate();
  const unread = new Set(columns.flatMap(({ field, heading }) => (field ? [] : heading)));
  const rest = notices.filter(({ kind, field }) =>
    kind === 'guessed' ? field !== 'day' : !unread.has(field ?? ''),
  );
  if (rest.length === 0) return null;
  return (
    <Alert severity="info" slotProps={{ message: { tabIndex: 0, sx: { maxHeight: 200, flex: 1 } } }}>
      {rest.slice(0, 200).map(({ row, message }) => (
        <div key={`${row} ${message}`}>
          {row ? translate('import.row_skipped', { row, message }) : message}
        </div>
      ))}
    </Alert>
  );
}
