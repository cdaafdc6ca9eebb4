import { Alert, Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import { Form, RecordContextProvider, useNotify, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { errorBodyOf } from '../../../dataProviders/http.ts';
import { SubmitButton } from '../forms/SubmitButton.tsx';
import { MakeMissing, missingIn } from './MakeMissing.tsx';
import { useCause } from './useCause.ts';
import type { Outcome } from './useCommand.ts';

interface Props extends Outcome {
  title: string;
  /** The text of the button that does it. */
  action: string;
  defaultValues?: FieldValues;
  command: (values: FieldValues) => Promise<unknown>;
  onClose: () => void;
  wide?: boolean;
  /** Red, for what cannot be undone. */
  destructive?: boolean;
  /** While there is nothing that it could do. */
  isDisabled?: boolean;
  children?: ReactNode;
}

/** A command that asks first. It stays open on a failure, whose cause is shown once: on its field, or else on top. */
export function CommandDialog({
  title,
  action,
  defaultValues,
  command,
  onClose,
  wide,
  destructive,
  isDisabled,
  children,
  failed,
  done,
  changes = [],
}: Props): ReactElement {
  const translate = useTranslate();
  const notify = useNotify();
  const queryClient = useQueryClient();
  const causeOf = useCause();
  const [failure, setFailure] = useState<{ words: string; error: unknown }>();
  const content = useRef<HTMLElement>(null);

  async function submit(values: FieldValues): Promise<Record<string, string> | undefined> {
    try {
      await command(values);
    } catch (error) {
      const faults = Object.entries(errorBodyOf(error).errors ?? {});
      const onFields = faults.filter(([name]) =>
        content.current?.querySelector(`[name="${CSS.escape(name)}"]`),
      );
      const isAllOnFields = faults.length > 0 && onFields.length === faults.length;
      setFailure({ words: isAllOnFields ? translate(failed) : causeOf(failed, error), error });
      return isAllOnFields ? Object.fromEntries(onFields) : undefined;
    }
    if (done) notify(done, { type: 'success' });
    for (const resource of changes) queryClient.invalidateQueries({ queryKey: [resource] });
    onClose();
  }

  return (
    <Dialog
      open
      onClose={onClose}
      fullWidth
      maxWidth={wide ? 'md' : 'sm'}
      onClick={(event) => event.stopPropagation()}
    >
      <DialogTitle>{translate(title, { _: title })}</DialogTitle>
      {/* The record of the page behind would otherwise fill the form. */}
      <RecordContextProvider value={undefined}>
        <Form onSubmit={submit} defaultValues={defaultValues} noValidate disableInvalidFormNotification>
          <DialogContent ref={content} sx={{ pt: 0 }}>
            {failure && (
              <Alert
                severity="error"
                sx={{ mb: 1 }}
                action={<MakeMissing missing={missingIn(failure.error)} isInAlert />}
              >
                {failure.words}
              </Alert>
            )}
            {children}
          </DialogContent>
          <DialogActions sx={{ px: 3, pb: 2 }}>
            <Button color="secondary" onClick={onClose}>
              {translate('ra.action.close')}
            </Button>
            <SubmitButton label={action} color={destructive ? 'error' : 'primary'} disabled={isDisabled} />
          </DialogActions>
        </Form>
      </RecordContextProvider>
    </Dialog>
  );
}
