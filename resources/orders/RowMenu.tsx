import MoreIcon from '@mui/icons-material/MoreVert';
import { IconButton, Menu, MenuItem } from '@mui/material';
import { type MouseEvent, type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { Order } from '../../domain/entities/order.ts';

/** A click that reached the row would open the order. */
const keepFromRow = (event: MouseEvent): void => event.stopPropagation();

export function RowMenu({ order, onBookAgain }: { order: Order; onBookAgain: () => void }): ReactElement {
  const translate = useTranslate();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  function open(event: MouseEvent<HTMLElement>): void {
    keepFromRow(event);
    setAnchor(event.currentTarget);
  }
  function bookAgain(): void {
    setAnchor(null);
    onBookAgain();
  }
  return (
    <>
      <IconButton
        size="small"
        aria-haspopup="menu"
        aria-label={translate('orders.row_menu', { number: order.number })}
        onClick={open}
        sx={{ mx: -1 }}
      >
        <MoreIcon fontSize="small" />
      </IconButton>
      {anchor && (
        <Menu open anchorEl={anchor} onClose={() => setAnchor(null)} onClick={keepFromRow}>
          <MenuItem onClick={bookAgain}>{translate('orders.again.action')}</MenuItem>
        </Menu>
      )}
    </>
  );
}
