import ExpandMoreIcon from '@mui/icons-material/ExpandMore';
import { Button, Menu } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { DriverCommands } from './DriverCommands.tsx';

export function DriverMenu({ driverId }: { driverId: number }): ReactElement {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const close = (): void => setAnchor(null);
  return (
    <>
      <Button
        variant="outlined"
        endIcon={<ExpandMoreIcon />}
        aria-haspopup="menu"
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
      >
        {useTranslate()('orders.actions')}
      </Button>
      <Menu open={anchor !== null} anchorEl={anchor} onClose={close}>
        <DriverCommands driverId={driverId} onDone={close} />
      </Menu>
    </>
  );
}
