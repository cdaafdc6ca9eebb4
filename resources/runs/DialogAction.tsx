import { Button, type ButtonProps } from '@mui/material';
import { type ComponentProps, type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';

type Dialog = ComponentProps<typeof CommandDialog>;

interface Props extends Partial<Omit<Dialog, 'command' | 'onClose'>>, Pick<Dialog, 'command'> {
  label: string;
  look?: ButtonProps;
}

/** A button whose command asks first, and changes routes or their orders. */
export function DialogAction({ label, look, ...dialog }: Props): ReactElement {
  const translate = useTranslate();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        variant="outlined"
        size="small"
        {...look}
        onClick={(event) => {
          event.stopPropagation();
          setOpen(true);
        }}
      >
        {translate(label)}
      </Button>
      {isOpen && (
        <CommandDialog
          title={label}
          action={label}
          failed="runs.update_failed"
          changes={['runs', 'orders']}
          {...dialog}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
