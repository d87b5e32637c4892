import { destination, pino, stdTimeFunctions } from 'pino';

/** JSON lines on standard error. */
export const log = pino(
  {
    level: process.env.STREAMGAUGE_LOG_LEVEL ?? 'info',
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  },
  destination({ dest: 2, sync: true }),
);
