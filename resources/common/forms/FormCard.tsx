import { Alert, Box, Button, Card } from '@mui/material';
import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import { useTranslate } from 'react-admin';
import { useFormState } from 'react-hook-form';
import { LeaveWarning } from './LeaveWarning.tsx';

interface Props {
  /** Why the last save failed: a text, or an alert of your own. */
  alert?: ReactNode;
  /** Across from the save button. */
  actions?: ReactNode;
  children: ReactNode;
}

/** The look of a form's inside. Its save button stays in view however long the form is. */
export function FormCard({ alert, actions, children }: Props): ReactElement {
  const translate = useTranslate();
  const { isSubmitting, submitCount, disabled } = useFormState();
  const top = useRef<HTMLDivElement>(null);
  const hasFailed = Boolean(alert);
  useEffect(() => {
    if (hasFailed && submitCount > 0) top.current?.scrollIntoView({ block: 'nearest' });
  }, [hasFailed, submitCount]);
  return (
    <Card sx={{ maxWidth: 880, '&:has([data-wide])': { maxWidth: 1240 }, overflow: 'clip' }}>
      <Box ref={top}>
        {typeof alert === 'string' ? (
          <Alert severity="error" square>
            {alert}
          </Alert>
        ) : (
          alert
        )}
      </Box>
      <Box sx={{ p: 2, pb: 0.5, isolation: 'isolate' }}>{children}</Box>
      <Box
        sx={{
          position: 'sticky',
          bottom: 0,
          px: 2,
          py: 1.25,
          display: disabled ? 'none' : 'flex',
          justifyContent: 'space-between',
          bgcolor: 'background.paper',
          borderTop: 1,
          borderColor: 'divider',
        }}
      >
        <Button type="submit" variant="contained" loading={isSubmitting}>
          {translate('ra.action.save')}
        </Button>
        {actions}
      </Box>
      <LeaveWarning />
    </Card>
  );
}
