import { Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { BOARD_KEYS, places } from './keys.ts';

type Row = [does: string, keys: string[]];

function Group({ title, rows }: { title: string; rows: Row[] }): ReactElement {
  return (
    <Box component="section" sx={{ flex: '1 1 260px' }}>
      <Typography variant="subtitle2" component="h3">
        {title}
      </Typography>
      <Box component="dl" sx={{ my: 1, fontSize: 13 }}>
        {rows.map(([does, keys]) => (
          <Box key={does} sx={{ display: 'flex', justifyContent: 'space-between', gap: 2, py: 0.5 }}>
            <dt>{does}</dt>
            <Box component="dd" sx={{ display: 'flex', alignItems: 'start', gap: 0.5, m: 0 }}>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </Box>
          </Box>
        ))}
      </Box>
    </Box>
  );
}

export default function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const translate = useTranslate();
  const everywhere: Row[] = [
    [translate('shortcuts.title'), ['?']],
    [translate('shortcuts.search'), ['Ctrl K']],
    ...places().map(
      ({ key, item }): Row => [
        translate('shortcuts.go_to', { page: translate(item.label, { smart_count: 2 }) }),
        [translate('shortcuts.g_then', { key })],
      ],
    ),
  ];
  const onBoard = Object.entries(BOARD_KEYS).map(
    ([name, keys]): Row => [translate(`board.do.${name}`), keys],
  );
  const hasBoard = mayI('board', 'read');
  return (
    <Dialog open onClose={onClose} fullWidth maxWidth={hasBoard ? 'md' : 'xs'}>
      <DialogTitle>{translate('shortcuts.title')}</DialogTitle>
      <DialogContent sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 6 }}>
        <Group title={translate('shortcuts.everywhere')} rows={everywhere} />
        {hasBoard && <Group title={translate('shortcuts.on_board')} rows={onBoard} />}
      </DialogContent>
      <DialogActions>
        <Button onClick={onClose}>{translate('ra.action.close')}</Button>
      </DialogActions>
    </Dialog>
  );
}
