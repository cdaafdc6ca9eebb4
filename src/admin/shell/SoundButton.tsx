import VolumeOffIcon from '@mui/icons-material/VolumeOffOutlined';
import VolumeUpIcon from '@mui/icons-material/VolumeUpOutlined';
import { IconButton, Tooltip } from '@mui/material';
import { type ReactElement, useEffect, useRef } from 'react';
import { useStore, useTranslate } from 'react-admin';
import { useOpenTickets } from '../../../dataProviders/tickets.ts';

const CHIME_SECONDS = 0.5;

function chime(): void {
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + CHIME_SECONDS);
  tone.connect(volume).connect(audio.destination);
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(audio.currentTime + CHIME_SECONDS);
}

/** While it is on, each new ticket chimes, on whatever page the dispatcher is. */
export function SoundButton(): ReactElement {
  const translate = useTranslate();
  const [isOn, setOn] = useStore('sound', false);
  const { newestId } = useOpenTickets();
  const heardId = useRef<number>(undefined);

  useEffect(() => {
    if (newestId === undefined) return;
    if (isOn && heardId.current !== undefined && newestId > heardId.current) chime();
    heardId.current = Math.max(newestId, heardId.current ?? 0);
  }, [isOn, newestId]);

  function toggle(): void {
    if (!isOn) chime();
    setOn(!isOn);
  }
  const Icon = isOn ? VolumeUpIcon : VolumeOffIcon;
  return (
    <Tooltip title={translate('tickets.sound')}>
      <IconButton aria-pressed={isOn} onClick={toggle}>
        <Icon fontSize="small" />
      </IconButton>
    </Tooltip>
  );
}
