import { useEffect, useState } from 'react';
import { connect } from '@/app/_tiles/connection';

interface News {
  /** Of those that need attention. */
  count: number;
  /** Changes when any incident does. */
  mark: string;
}

/** From the stream that all tabs share. Nothing until it has spoken. */
export function useIncidents(): News | undefined {
  const [news, setNews] = useState<News>();
  useEffect(
    () =>
      connect(
        { incidents: true },
        {
          onMessage(message) {
            if (message.type !== 'incidents') return;
            setNews((last) => (last?.mark === message.mark && last.count === message.count ? last : message));
          },
          onHidden() {},
        },
      ),
    [],
  );
  return news;
}
