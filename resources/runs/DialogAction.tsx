import type { ComponentProps, ReactElement } from 'react';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';

type Dialog = ComponentProps<typeof CommandDialog>;

interface Props extends Partial<Omit<Dialog, 'command' | 'onClose'>>, Pick<Dialog, 'command'> {
  label: string;
  look?: Omit<ComponentProps<typeof DialogButton>, 'label' | 'dialog'>;
}

/** A button whose command asks first, and changes routes or their orders. */
export function DialogAction({ label, look, ...dialog }: Props): ReactElement {
  const ask = (onClose: () => void): ReactElement => (
    <CommandDialog
      title={label}
      action={label}
      failed="runs.update_failed"
      changes={['runs', 'orders']}
      {...dialog}
      onClose={onClose}
    />
  );
  return <DialogButton label={label} variant="outlined" {...look} dialog={ask} />;
}
