import UploadIcon from '@mui/icons-material/FileUploadOutlined';
import { Button } from '@mui/material';
import type { UseMutationResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useRef } from 'react';
import { useTranslate } from 'react-admin';
import { LOGO_TYPES } from '../../../domain/firm/network.ts';
import { HiddenFileInput } from './HiddenFileInput.tsx';

interface Props {
  upload: UseMutationResult<unknown, Error, File>;
  /** Left out while there is no logo. */
  remove?: UseMutationResult<unknown, Error, void>;
}

export function LogoButtons({ upload, remove }: Props): ReactElement {
  const translate = useTranslate();
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      {remove && (
        <Button color="secondary" size="small" loading={remove.isPending} onClick={() => remove.mutate()}>
          {translate('ra.action.remove')}
        </Button>
      )}
      <Button
        variant="contained"
        size="small"
        startIcon={<UploadIcon />}
        loading={upload.isPending}
        onClick={() => picker.current?.click()}
      >
        {translate('network.upload_logo')}
      </Button>
      <HiddenFileInput ref={picker} accept={Object.values(LOGO_TYPES).join()} onFile={upload.mutate} />
    </>
  );
}
