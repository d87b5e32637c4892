export interface Preset {
  label: string;
  /** The steps from now back to its start. They end on a bucket's edge, so that the first bucket is whole. */
  start: string;
  /** How far back the period before it lies, and what that is called. */
  previous: { shift: string; label: string };
  every: string;
}

export const PRESETS = {
  '15m': {
    label: 'Last 15 minutes',
    start: '-15m/m',
    every: '15s',
    previous: { shift: '15m', label: '15 minutes earlier' },
  },
  '1h': { label: 'Last hour', start: '-1h/m', every: '1m', previous: { shift: '1h', label: 'the hour before' } },
  '24h': { label: 'Last 24 hours', start: '-23h/h', every: '1h', previous: { shift: '1d', label: 'the day before' } },
  '7d': { label: 'Last 7 days', start: '-6d/d', every: '2h', previous: { shift: '7d', label: 'the week before' } },
  '30d': {
    label: 'Last 30 days',
    start: '-29d/d',
    every: '1d',
    previous: { shift: '30d', label: 'the 30 days before' },
  },
  today: { label: 'Today', start: '/d', every: '30m', previous: { shift: '1d', label: 'yesterday' } },
  week: { label: 'This week', start: '/w', every: '2h', previous: { shift: '7d', label: 'last week' } },
  month: { label: 'This month', start: '/mo', every: '1d', previous: { shift: '1mo', label: 'last month' } },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

export const RANGE_LABELS = {
  ...(Object.fromEntries(PRESET_NAMES.map((name) => [name, PRESETS[name].label])) as Record<PresetName, string>),
  all: 'All time',
};
