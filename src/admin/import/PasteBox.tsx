import { Box, Button, TextField } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { pastedFile } from './FileChooser.tsx';

/** Several pasted rows are taken at once by the chooser around it. One row, or typed ones, wait for the button. */
export function PasteBox({ onChoose }: { onChoose: (file: File) => void }): ReactElement {
  const translate = useTranslate();
  const [text, setText] = useState('');
  return (
    <Box sx={{ display: 'grid', gap: 1, justifyItems: 'end', width: '100%', maxWidth: 640, mt: 1 }}>
      <TextField
        multiline
        fullWidth
        minRows={3}
        maxRows={8}
        label={translate('import.paste')}
        placeholder={translate('import.paste_help')}
        value={text}
        onChange={({ target }) => setText(target.value)}
        slotProps={{ inputLabel: { shrink: true }, htmlInput: { spellCheck: false } }}
      />
      <Button
        variant="outlined"
        disabled={!text.trim()}
        onClick={() => onChoose(pastedFile(text, translate('import.pasted')))}
      >
        {translate('import.read_rows')}
      </Button>
    </Box>
  );
}
