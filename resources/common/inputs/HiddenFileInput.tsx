import type { ChangeEvent, ReactElement, Ref } from 'react';

interface Props {
  /** A button opens it with `click()`. */
  ref: Ref<HTMLInputElement>;
  accept: string;
  onFile: (file: File) => void;
}

export function HiddenFileInput({ onFile, ...input }: Props): ReactElement {
  function take({ target }: ChangeEvent<HTMLInputElement>): void {
    if (target.files?.[0]) onFile(target.files[0]);
    // Or else the same file could not be chosen twice.
    target.value = '';
  }
  return <input {...input} type="file" hidden onChange={take} />;
}
