import type { ButtonProps } from '@mui/material';
import { Button } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';

interface Props extends Pick<ButtonProps, 'variant' | 'size'> {
  label: string;
  dialog: (onClose: () => void) => ReactNode;
}

export function DialogButton({ label, dialog, ...look }: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button size="small" {...look} onClick={() => setOpen(true)}>
        {useTranslate()(label)}
      </Button>
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
