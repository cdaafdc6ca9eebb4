import type { ButtonProps } from '@mui/material';
import { Button } from '@mui/material';
import { type MouseEvent, type ReactElement, type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';

interface Props extends Pick<ButtonProps, 'variant' | 'size' | 'color' | 'disabled'> {
  label: string;
  dialog: (onClose: () => void) => ReactNode;
}

export function DialogButton({ label, dialog, ...look }: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  function open(event: MouseEvent): void {
    // In a table, the click would open the row's record too.
    event.stopPropagation();
    setOpen(true);
  }
  return (
    <>
      <Button size="small" {...look} onClick={open}>
        {useTranslate()(label)}
      </Button>
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
