import { Alert, AlertTitle, Box, Card, Typography } from '@mui/material';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { Form, LocalesMenuButton, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { errorBodyOf } from '../../../dataProviders/http.ts';
import { messageOf } from '../../../resources/common/commands/useCause.ts';
import { SubmitButton } from '../../../resources/common/forms/SubmitButton.tsx';
import { useUi } from '../../ui/UiContext.ts';
import { Brand } from '../shell/Brand.tsx';

interface Props {
  title: string;
  action: string;
  onSubmit: (values: FieldValues) => Promise<void>;
  children: ReactNode;
  footer?: ReactNode;
  /** The key of a heading above the cause of a failure. */
  failed?: string;
  /** A link under a failure that typing again may not mend, such as a link that has run out. */
  wayOut?: ReactNode;
}

/** The card that each signed-out page is. The server's field errors land on their fields. */
export function AuthForm({ title, action, onSubmit, children, footer, failed, wayOut }: Props): ReactElement {
  const translate = useTranslate();
  const name = useUi().brand?.name;
  useEffect(() => {
    document.title = [translate(title), name].filter(Boolean).join(' · ');
  }, [translate, title, name]);
  const [failure, setFailure] = useState<unknown>(null);

  async function submit(values: FieldValues): Promise<Record<string, string> | undefined> {
    setFailure(null);
    try {
      await onSubmit(values);
    } catch (error) {
      const { errors = {} } = errorBodyOf(error);
      if (Object.keys(errors).length > 0) return errors;
      setFailure(error);
    }
  }

  return (
    <Box
      component="main"
      sx={{
        minHeight: '100dvh',
        display: 'grid',
        gridTemplateColumns: 'minmax(0, 1fr)',
        placeItems: 'center',
        p: 2,
      }}
    >
      <Card
        sx={{
          width: 400,
          maxWidth: '100%',
          p: { xs: 3, sm: 4 },
          display: 'grid',
          gridTemplateColumns: 'minmax(0, 1fr)',
          gap: 2,
        }}
      >
        <Box sx={{ display: 'flex', justifyContent: 'space-between' }}>
          <Brand />
          <LocalesMenuButton />
        </Box>
        <Typography variant="h5" component="h1">
          {translate(title)}
        </Typography>
        {failure !== null && (
          <Alert severity="error">
            {failed && <AlertTitle>{translate(failed)}</AlertTitle>}
            {messageOf(failure, translate)}
            {wayOut && <div>{wayOut}</div>}
          </Alert>
        )}
        <Form onSubmit={submit} noValidate disableInvalidFormNotification>
          {children}
          <SubmitButton label={action} size="large" fullWidth />
        </Form>
        {footer}
      </Card>
    </Box>
  );
}
