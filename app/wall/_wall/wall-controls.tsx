import { clsx } from 'clsx';
import { ChevronLeft, ChevronRight, Maximize, Pause, Play, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { ButtonLink, IconButton } from '@/app/_ui/button';
import { popoverClass } from '@/app/_ui/card';
import { SECOND } from '@/lib/time/units';

const IDLE_MS = 3000;

interface WallControlsProps {
  position: number;
  count: number;
  seconds: number;
  onStep(by: number): void;
  exit?: string;
}

/** Turns the screens, and shows whose turn it is. Its buttons appear when the pointer moves or one has the focus. */
export function WallControls({ position, count, seconds, onStep, exit }: WallControlsProps): ReactNode {
  const [paused, setPaused] = useState(false);
  const isIdle = useIdle();
  const turns = count > 1;
  useScreenAwake();

  useEffect(() => {
    if (paused || !turns) return;
    const timer = setTimeout(onStep, seconds * SECOND, 1);
    return () => clearTimeout(timer);
  }, [position, paused, turns, seconds, onStep]);

  useEffect(() => {
    function onKey({ key }: KeyboardEvent): void {
      if (key === 'ArrowRight' || key === 'ArrowLeft') onStep(key === 'ArrowRight' ? 1 : -1);
    }
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, [onStep]);

  return (
    <footer className="-mt-2 flex h-1.5 shrink-0 justify-center gap-2">
      {turns && (
        <p className="sr-only">
          Screen {position + 1} of {count}
        </p>
      )}
      {turns &&
        Array.from({ length: count }, (_, index) => (
          <span key={index} className="bg-line-strong w-14 overflow-hidden rounded-full">
            {index === position && (
              <span
                className="bg-accent block h-full origin-left"
                // In steps, so that a small computer is not kept drawing all day.
                style={{ animation: paused ? undefined : `wall-turn ${seconds}s steps(${seconds})` }}
              />
            )}
          </span>
        ))}
      <div
        className={clsx(
          popoverClass,
          'fixed right-6 bottom-6 flex gap-1 p-1.5 transition has-focus-visible:opacity-100',
          isIdle && 'opacity-0',
        )}
      >
        {turns && (
          <>
            <IconButton icon={ChevronLeft} label="Previous screen" onClick={() => onStep(-1)} />
            <IconButton
              icon={paused ? Play : Pause}
              label={paused ? 'Resume turning' : 'Stay on this screen'}
              onClick={() => setPaused(!paused)}
            />
            <IconButton icon={ChevronRight} label="Next screen" onClick={() => onStep(1)} />
          </>
        )}
        <IconButton icon={Maximize} label="Full screen" onClick={toggleFullScreen} />
        {exit && (
          <ButtonLink href={exit} variant="ghost" size="icon" aria-label="Leave wall mode" title="Leave wall mode">
            <X />
          </ButtonLink>
        )}
      </div>
    </footer>
  );
}

function toggleFullScreen(): void {
  void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}

function useIdle(): boolean {
  const [isIdle, setIdle] = useState(false);
  useEffect(() => {
    let timer = setTimeout(setIdle, IDLE_MS, true);
    function wake(): void {
      setIdle(false);
      clearTimeout(timer);
      timer = setTimeout(setIdle, IDLE_MS, true);
    }
    const listening = new AbortController();
    for (const type of ['pointermove', 'pointerdown']) window.addEventListener(type, wake, listening);
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, []);
  return isIdle;
}

/** Where the browser allows it, which is only over HTTPS or on localhost. It lets go whenever the tab is hidden. */
function useScreenAwake(): void {
  useEffect(() => {
    if (!('wakeLock' in navigator)) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    function hold(): void {
      if (!document.hidden) lock = navigator.wakeLock.request().catch(() => undefined);
    }
    hold();
    document.addEventListener('visibilitychange', hold);
    return () => {
      document.removeEventListener('visibilitychange', hold);
      void lock?.then((held) => held?.release());
    };
  }, []);
}
