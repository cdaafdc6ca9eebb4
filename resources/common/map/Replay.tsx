import PauseIcon from '@mui/icons-material/Pause';
import PlayArrowIcon from '@mui/icons-material/PlayArrow';
import { Box, Card, IconButton, Slider, Typography } from '@mui/material';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { useTranslate } from 'react-admin';
import { type Instant, instantAt } from '../../../domain/time/instants.ts';
import { useFormat } from '../../../src/ui/format.ts';

const FRAMES = 200;
const FRAME_MILLISECONDS = 100;

interface Props<P> {
  /** Oldest first, and not empty. */
  trail: readonly P[];
  zone: string | undefined;
  /** Shows the trail up to the moment being replayed. */
  children: (shown: readonly P[], at: Instant) => ReactNode;
}

/** Plays a trail back in twenty seconds, or lets it be wound by hand. At rest at its end, it follows new positions. */
export function Replay<P extends { recorded_at: Instant }>({
  trail,
  zone,
  children,
}: Props<P>): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [frame, setFrame] = useState(FRAMES);
  const [wantsPlay, setPlay] = useState(false);
  const isPlaying = wantsPlay && frame < FRAMES;
  const [first = 0, last = 0] = [trail[0], trail.at(-1)].map((point) => Date.parse(point?.recorded_at ?? ''));
  const at = instantAt(first + Math.round(((last - first) * frame) / FRAMES));

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(() => setFrame((shown) => Math.min(shown + 1, FRAMES)), FRAME_MILLISECONDS);
    return () => clearInterval(timer);
  }, [isPlaying]);

  function toggle(): void {
    if (frame === FRAMES) setFrame(0);
    setPlay(!isPlaying);
  }
  function wind(to: number): void {
    setPlay(false);
    setFrame(to);
  }
  return (
    <Box sx={{ display: 'grid', gap: 1.5 }}>
      <Card sx={{ display: 'flex', alignItems: 'center', gap: 2, pl: 1, pr: 2, py: 0.5 }}>
        <IconButton aria-label={translate(isPlaying ? 'replay.pause' : 'replay.play')} onClick={toggle}>
          {isPlaying ? <PauseIcon /> : <PlayArrowIcon />}
        </IconButton>
        <Slider
          size="small"
          max={FRAMES}
          value={frame}
          aria-label={translate('runs.time')}
          aria-valuetext={format.time(at, zone)}
          onChange={(_event, to) => wind(to)}
        />
        <Typography sx={{ flex: 'none', fontWeight: 600 }}>{format.moment(at, zone)}</Typography>
      </Card>
      {children(
        trail.filter(({ recorded_at }) => recorded_at <= at),
        at,
      )}
    </Box>
  );
}
