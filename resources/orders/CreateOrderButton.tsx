import AddIcon from '@mui/icons-material/Add';
import { Button } from '@mui/material';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';

const CreateOrderDialog = lazy(async () => ({
  default: (await import('./create/CreateOrderDialog.tsx')).CreateOrderDialog,
}));

/** Nothing for a role that may not book. */
export function CreateOrderButton({ startsOpen = false }: { startsOpen?: boolean }): ReactNode {
  const translate = useTranslate();
  const [isOpen, setOpen] = useState(startsOpen);
  if (!mayI('orders', 'create')) return null;
  return (
    <>
      <Button variant="contained" startIcon={<AddIcon />} onClick={() => setOpen(true)}>
        {translate('orders.create.title')}
      </Button>
      <Suspense>{isOpen && <CreateOrderDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
