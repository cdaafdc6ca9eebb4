import UploadIcon from '@mui/icons-material/UploadFileOutlined';
import { Box, Button, Typography } from '@mui/material';
import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useTranslate } from 'react-admin';
import { HiddenFileInput } from '../../../resources/common/inputs/HiddenFileInput.tsx';

/** The byte order mark says that it is UTF-8, which a few short rows may not show. */
export const pastedFile = (text: string, name: string): File => new File(['\ufeff', text], name);

/** Takes a file that is picked or dropped, or rows that are pasted anywhere on the page. */
export function FileChooser({
  title,
  help,
  accept,
  onChoose,
  children,
}: {
  title: string;
  help: string;
  accept: string;
  onChoose: (file: File) => void;
  children?: ReactNode;
}): ReactElement {
  const translate = useTranslate();
  const input = useRef<HTMLInputElement>(null);
  const [isOver, setOver] = useState(false);
  const paste = useEffectEvent(({ clipboardData }: ClipboardEvent) => {
    const text = clipboardData?.getData('text/plain') ?? '';
    if (text.trim().includes('\n')) onChoose(pastedFile(text, translate('import.pasted')));
  });
  useEffect(() => {
    const listener = (event: ClipboardEvent): void => paste(event);
    document.addEventListener('paste', listener);
    return () => document.removeEventListener('paste', listener);
  }, []);
  return (
    <Box
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        if (event.dataTransfer.files[0]) onChoose(event.dataTransfer.files[0]);
      }}
      sx={{
        display: 'grid',
        justifyItems: 'center',
        gap: 1.5,
        p: { xs: 2, sm: 5 },
        textAlign: 'center',
        borderRadius: 2,
        border: '2px dashed',
        borderColor: isOver ? 'primary.main' : 'divider',
        bgcolor: 'background.paper',
      }}
    >
      <UploadIcon color="action" sx={{ fontSize: 40 }} />
      <Typography variant="h6" component="h2">
        {title}
      </Typography>
      <Button variant="contained" onClick={() => input.current?.click()}>
        {translate('import.choose_file')}
      </Button>
      <HiddenFileInput ref={input} accept={accept} onFile={onChoose} />
      <Typography variant="body2" color="textSecondary">
        {help}
      </Typography>
      {children}
    </Box>
  );
}
