import ExpandLessIcon from '@mui/icons-material/ExpandLess';
import ExpandMoreIcon from '@mui/icons-material/ExpandMore';
import { Button } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';
import { get, useFormContext, useFormState } from 'react-hook-form';
import { useIsPhone } from '../layout/useIsPhone.ts';

interface Props {
  label: string;
  /** Of the inputs inside. */
  sources: readonly string[];
  /** Of those inside that are filled in for the user, and so are no reason to show it. */
  preset?: readonly string[];
  children: ReactNode;
}

/** Inputs that are seldom needed. They show from the start if one is filled in, and whenever one is wrong. */
export function Fold({ label, sources, preset = [], children }: Props): ReactElement {
  const { getValues } = useFormContext();
  const { errors } = useFormState();
  const [isOpen, setOpen] = useState(() => sources.some((source) => (getValues(source) ?? '') !== ''));
  if (!isOpen && [...sources, ...preset].some((source) => get(errors, source))) setOpen(true);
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

/** Inputs that a desk has room for, and that keep a form short on a phone by folding. */
export function FoldOnPhone(props: Props): ReactNode {
  return useIsPhone() ? <Fold {...props} /> : props.children;
}
