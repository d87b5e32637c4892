import { serveTab } from '@/app/_tiles/hub';

self.addEventListener('connect', (event) => serveTab((event as MessageEvent).ports[0]));
