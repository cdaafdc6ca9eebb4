import { Alert, Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import {
  type BaseSyntheticEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useRef,
  useState,
} from 'react';
import { Confirm, Form, RecordContextProvider, useTranslate } from 'react-admin';
import { type FieldValues, useFormState } from 'react-hook-form';
import { ON_PHONE } from '../../common/layout/useIsPhone.ts';

interface Props {
  title: string;
  defaultValues: FieldValues;
  /** Gives the errors to put on the fields, if there are any. */
  onSubmit: (values: FieldValues, event?: BaseSyntheticEvent) => Promise<Record<string, string> | undefined>;
  onClose: () => void;
  /** What failed, and why. */
  failure: string | null;
  action: string;
  /** Beside the button that submits. */
  buttons?: ReactNode;
  children: ReactNode;
}

function Frame({
  title,
  onClose,
  failure,
  action,
  buttons,
  children,
}: Omit<Props, 'defaultValues' | 'onSubmit'>): ReactElement {
  const translate = useTranslate();
  const { isSubmitting, submitCount } = useFormState();
  const submit = useRef<HTMLButtonElement>(null);
  // After each try the keyboard goes on from the first bad field, or from the button if it has no input to be in.
  useEffect(() => {
    if (isSubmitting || submitCount === 0) return;
    const form = submit.current?.form;
    (
      form?.querySelector<HTMLElement>('input[aria-invalid=true]') ??
      form?.querySelector<HTMLElement>(':focus') ??
      submit.current
    )?.focus();
  }, [isSubmitting, submitCount]);
  return (
    <>
      <DialogTitle>{title}</DialogTitle>
      <DialogContent sx={{ minHeight: 'min(440px, 60dvh)' }}>
        {failure && (
          <Alert severity="error" sx={{ mb: 2 }}>
            {failure}
          </Alert>
        )}
        {children}
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button color="secondary" onClick={onClose} sx={{ mr: 'auto' }}>
          {translate('ra.action.close')}
        </Button>
        {buttons}
        <Button type="submit" variant="contained" ref={submit} loading={isSubmitting}>
          {translate(action)}
        </Button>
      </DialogActions>
    </>
  );
}

/** Held at the top, so that it does not jump as its height changes. */
const LAYOUT = {
  '& .MuiDialog-container': { alignItems: 'start' },
  '& form': { display: 'flex', flexDirection: 'column', minHeight: 0 },
  [ON_PHONE]: { '& .MuiDialog-paper': { height: '100%' }, '& .MuiDialogContent-root': { minHeight: 0 } },
};

/** A form with room for a map, which decides for itself when it is done. Once typed in, it asks before it closes. */
export function WideDialog({ defaultValues, onSubmit, onClose, ...frame }: Props): ReactElement {
  const isTypedIn = useRef(false);
  const [isAsking, setAsking] = useState(false);
  const close = (): void => (isTypedIn.current ? setAsking(true) : onClose());
  return (
    <>
      <Dialog
        open
        onClose={close}
        onInput={() => {
          isTypedIn.current = true;
        }}
        fullWidth
        maxWidth="md"
        sx={LAYOUT}
      >
        <RecordContextProvider value={undefined}>
          <Form
            resource="orders"
            onSubmit={onSubmit}
            defaultValues={defaultValues}
            noValidate
            disableInvalidFormNotification
          >
            <Frame {...frame} onClose={close} />
          </Form>
        </RecordContextProvider>
      </Dialog>
      <Confirm
        isOpen={isAsking}
        title="common.leave_title"
        content="common.leave_text"
        confirm="common.leave"
        cancel="common.stay"
        onConfirm={onClose}
        onClose={() => setAsking(false)}
      />
    </>
  );
}
