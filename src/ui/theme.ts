import { alpha, type ThemeOptions } from '@mui/material/styles';
import { readableOn } from '../../domain/text/contrast.ts';

/** MUI computes shades from these, which it cannot do from base.css's variables. */
const COLOURS = {
  light: {
    ground: '#f5f6f8',
    paper: '#ffffff',
    ink: '#1a2029',
    muted: '#566070',
    line: '#e1e4ea',
    accent: '#2b55d4',
    alarm: '#c2261f',
    done: '#166c3d',
    waiting: '#8a5600',
  },
  dark: {
    ground: '#11151b',
    paper: '#1a1f27',
    ink: '#e7eaf0',
    muted: '#a0a9b8',
    line: '#2d3440',
    accent: '#8eaaff',
    alarm: '#ff8a80',
    done: '#62d196',
    waiting: '#f0b95a',
  },
};

/** `colour` is a firm's own, in place of ours. */
export function themeOptions(mode: 'light' | 'dark', colour?: string): ThemeOptions {
  const { ground, paper, ink, muted, line, alarm, done, waiting } = COLOURS[mode];
  const accent = colour ? readableOn(mode === 'light' ? ground : paper, colour) : COLOURS[mode].accent;
  const smallOutlined = {
    defaultProps: { variant: 'outlined', size: 'small', margin: 'dense', fullWidth: true },
  } as const;
  return {
    palette: {
      mode,
      primary: { main: accent, ...(colour && { contrastText: paper }) },
      secondary: { main: muted },
      info: { main: COLOURS[mode].accent },
      error: { main: alarm },
      success: { main: done },
      warning: { main: waiting },
      background: { default: ground, paper },
      text: { primary: ink, secondary: muted },
      divider: line,
    },
    motion: { reducedMotion: 'system' },
    shape: { borderRadius: 8 },
    typography: {
      fontFamily: "'Inter Variable', system-ui, sans-serif",
      fontSize: 13,
      h5: { fontSize: 20, fontWeight: 650 },
      h6: { fontSize: 16, fontWeight: 650 },
      subtitle2: { fontWeight: 650 },
      button: { textTransform: 'none', fontWeight: 600 },
    },
    components: {
      // react-admin names a row's tick box on the span around it, where a screen reader does not look.
      MuiCheckbox: {
        defaultProps: {
          slotProps: {
            root: { 'aria-label': undefined },
            input: (checkbox) => ({ 'aria-label': checkbox['aria-label'] }),
          },
        },
      },
      MuiButton: {
        defaultProps: { disableElevation: true },
        styleOverrides: { root: { whiteSpace: 'nowrap' } },
      },
      MuiCard: { defaultProps: { variant: 'outlined' } },
      MuiPaper: { styleOverrides: { root: { backgroundImage: 'none' } } },
      MuiTextField: smallOutlined,
      MuiFormControl: smallOutlined,
      MuiAutocomplete: { defaultProps: { fullWidth: true } },
      RaAutocompleteInput: { defaultProps: { noOptionsText: 'map.nothing_matches' } },
      MuiTab: { styleOverrides: { root: { minHeight: 42, minWidth: 0, paddingInline: 10 } } },
      MuiTabs: { styleOverrides: { root: { minHeight: 42 } } },
      MuiTableCell: {
        styleOverrides: { root: { borderColor: line }, head: { color: muted, fontWeight: 600 } },
      },
      MuiListItemButton: {
        styleOverrides: { root: { '&.Mui-selected': { backgroundColor: alpha(accent, 0.1) } } },
      },
    },
  };
}
