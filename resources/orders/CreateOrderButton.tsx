import AddIcon from '@mui/icons-material/Add';
import { Button, Fab } from '@mui/material';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import { useIsPhone } from '../common/layout/useIsPhone.ts';

const CreateOrderDialog = lazy(async () => ({
  default: (await import('./create/CreateOrderDialog.tsx')).CreateOrderDialog,
}));

/** The dialog, once its code has come. */
export function NewOrder({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Suspense>
      <CreateOrderDialog onClose={onClose} />
    </Suspense>
  );
}

/** Nothing for a role that may not book. On a phone it floats above the bottom bar. */
export function CreateOrderButton({ startsOpen = false }: { startsOpen?: boolean }): ReactNode {
  const translate = useTranslate();
  const [isOpen, setOpen] = useState(startsOpen);
  const isPhone = useIsPhone();
  if (!mayI('orders', 'create')) return null;
  return (
    <>
      {isPhone ? (
        <Fab
          variant="extended"
          color="primary"
          onClick={() => setOpen(true)}
          sx={{ position: 'fixed', right: 12, bottom: 68, gap: 0.5, boxShadow: 3 }}
        >
          <AddIcon />
          {translate('orders.create.title')}
        </Fab>
      ) : (
        <Button variant="contained" startIcon={<AddIcon />} onClick={() => setOpen(true)}>
          {translate('orders.create.title')}
        </Button>
      )}
      {isOpen && <NewOrder onClose={() => setOpen(false)} />}
    </>
  );
}
