import { BarcodeDetector, prepareZXingModule } from 'barcode-detector/ponyfill';
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useUi } from '../../ui/UiContext.ts';

const LOOK_MILLISECONDS = 250;

const readerUrl = new URL('zxing-wasm/reader/zxing_reader.wasm', import.meta.url).href;

// The reader would otherwise be fetched from a public CDN.
prepareZXingModule({ overrides: { locateFile: () => readerUrl } });

/** Reads codes through the back camera. One that stays in view is told once. */
export default function Camera({ onCode }: { onCode: (code: string) => void }): ReactElement {
  const { translate } = useUi();
  const video = useRef<HTMLVideoElement>(null);
  const [hasFailed, setFailed] = useState(false);
  const tell = useEffectEvent(onCode);

  useEffect(() => {
    let isOpen = true;
    async function scan(screen: HTMLVideoElement): Promise<void> {
      const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: 'environment' } });
      const detector = new BarcodeDetector();
      let last: string | undefined;
      try {
        screen.srcObject = stream;
        await screen.play();
        while (isOpen) {
          const [found] = await detector.detect(screen);
          if (found && found.rawValue !== last) tell(found.rawValue);
          last = found?.rawValue ?? last;
          await new Promise((resume) => setTimeout(resume, LOOK_MILLISECONDS));
        }
      } finally {
        for (const track of stream.getTracks()) track.stop();
      }
    }
    if (video.current) scan(video.current).catch(() => setFailed(true));
    return () => {
      isOpen = false;
    };
  }, []);

  return hasFailed ? (
    <p className="note warn">{translate('driver.no_camera')}</p>
  ) : (
    <video ref={video} className="camera" muted playsInline />
  );
}
