import ExpandLessIcon from '@mui/icons-material/ExpandLess';
import ExpandMoreIcon from '@mui/icons-material/ExpandMore';
import { Button } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';
import { get, useFormContext, useFormState } from 'react-hook-form';

interface Props {
  label: string;
  /** Of the inputs inside. */
  sources: readonly string[];
  children: ReactNode;
}

/** Inputs that are seldom needed. They show from the start if one is filled in, and whenever one is wrong. */
export function Fold({ label, sources, children }: Props): ReactElement {
  const { getValues } = useFormContext();
  const { errors } = useFormState();
  const [isOpen, setOpen] = useState(() => sources.some((source) => (getValues(source) ?? '') !== ''));
  if (!isOpen && sources.some((source) => get(errors, source))) setOpen(true);
  return (
    <div>
      <Button
        size="small"
        color="secondary"
        aria-expanded={isOpen}
        startIcon={isOpen ? <ExpandLessIcon /> : <ExpandMoreIcon />}
        onClick={() => setOpen(!isOpen)}
      >
        {useTranslate()(label)}
      </Button>
      {isOpen && children}
    </div>
  );
}
